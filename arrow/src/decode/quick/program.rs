//! For each message that has columns, what the short cut does at each tag.

use wireview::reflect::{Field, Kind, Label, MessageType};

use crate::decode::column::{Column, Shape};

/// Higher field numbers are left to the visitor.
const MAX_NUMBER: u32 = 255;

#[derive(Clone)]
pub(super) struct Program<'s> {
    /// One for each tag, up to that of the last field.
    pub(super) steps: Box<[Step]>,
    /// What to do at any later tag.
    pub(super) beyond: Step,
    /// For the first byte of a tag, whether that is all of it, and its field needs nothing but skipping.
    pub(super) skipped: [bool; 256],
    /// The [bits](Step::bit) of the fields that must occur.
    pub(super) required: u64,
    /// By the positions of the fields.
    pub(super) details: Box<[Detail<'s>]>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub(super) action: Action,
    /// Whether its column notes which rows are set.
    pub(super) marks: bool,
    /// Whether the value is an element of a list.
    pub(super) is_element: bool,
    pub(super) position: u8,
    pub(super) column: u32,
    /// Of a message or an entry, its program.
    pub(super) inner: u32,
    /// Of a singular field that matters, a bit that only the other members of its oneof share.
    pub(super) bit: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Action {
    #[default]
    GiveUp,
    Unknown,
    Skip,
    Varint32,
    Varint64,
    Zigzag32,
    Zigzag64,
    Bool,
    Enum,
    Fixed32,
    Fixed64,
    Text,
    Bytes,
    /// A message with a program of its own.
    Message,
    Entry,
    Time,
    /// A message that becomes JSON or bytes.
    Whole,
    Packed,
}

#[derive(Clone, Copy)]
pub(super) struct Detail<'s> {
    pub(super) field: Field<'s>,
    /// Of an enum, a bit for each number below 64 that it declares.
    pub(super) declared: u64,
}

/// The programs of a record and of all in it. That of the record comes last.
pub(super) fn compile<'s>(ty: MessageType<'s>, columns: &[Column<'s>]) -> Vec<Program<'s>> {
    let mut programs = Vec::new();
    message(ty, &|position| position, false, columns, &mut programs);
    programs
}

/// `column_of` gives the column for the position of a field. Gives the place of the new program.
fn message<'s>(
    ty: MessageType<'s>,
    column_of: &dyn Fn(usize) -> usize,
    is_entry: bool,
    columns: &[Column<'s>],
    programs: &mut Vec<Program<'s>>,
) -> u32 {
    let fields = Vec::from_iter(ty.fields().take_while(|field| field.number() <= MAX_NUMBER));
    let has_all = fields.len() == ty.fields().len();
    let of = |action| Step {
        action,
        ..Step::default()
    };
    // What is unknown in the entry of a map is for the visitor to judge.
    let unknown = of(if is_entry {
        Action::GiveUp
    } else {
        Action::Unknown
    });
    let mut steps = vec![unknown; 8 * fields.last().map_or(1, |last| last.number() as usize + 1)];
    steps[..8].fill(of(Action::GiveUp));
    let (mut owners, mut required, mut details) = (Vec::new(), 0, Vec::new());
    for field in fields {
        let (id, is_list) = (
            column_of(field.position()),
            matches!(field.label(), Label::Repeated | Label::Map),
        );
        let column = &columns[id];
        let (mut action, wire_type, inner) = plan(field, id, columns, programs);
        let is_required = field.label() == Label::Required
            || is_entry && matches!(field.kind(), Kind::Message(_));
        let mut bit = 0;
        if !is_list && (action != Action::Skip || is_required || field.oneof().is_some()) {
            let owner = field.oneof().ok_or(field.position());
            let nth = owners
                .iter()
                .position(|other| *other == owner)
                .unwrap_or(owners.len());
            owners.extend((nth == owners.len()).then_some(owner));
            // The last bit is never set, and so makes the short cut give up where it is required.
            bit = 1 << nth.min(63);
            // Whether an enum's number counts as a value cannot be told without reading it.
            if nth >= 63 || action == Action::Skip && matches!(field.kind(), Kind::Enum(_)) {
                action = Action::GiveUp;
            }
        }
        required |= if is_required { bit } else { 0 };
        let step = Step {
            action,
            marks: column.is_nullable,
            is_element: is_list,
            position: field.position() as u8,
            column: id as u32,
            inner,
            bit,
        };
        let tags = &mut steps[8 * field.number() as usize..];
        tags[wire_type] = step;
        if is_list && matches!(wire_type, 0 | 1 | 5) {
            let action = if action == Action::Skip {
                action
            } else {
                Action::Packed
            };
            tags[2] = Step { action, ..step };
        }
        let is_declared = |&number: &i32| matches!(field.kind(), Kind::Enum(ty) if ty.value_name(number).is_some());
        let declared = (0..64).filter(is_declared).map(|number| 1 << number).sum();
        details.push(Detail { field, declared });
    }
    let requires_more = ty
        .fields()
        .skip(details.len())
        .any(|field| field.label() == Label::Required);
    let is_skipped = |step: &Step| step.action == Action::Skip && step.bit == 0;
    programs.push(Program {
        skipped: std::array::from_fn(|tag| tag < 0x80 && steps.get(tag).is_some_and(is_skipped)),
        steps: steps.into(),
        beyond: if has_all { unknown } else { of(Action::GiveUp) },
        required: required | u64::from(requires_more) << 63,
        details: details.into(),
    });
    programs.len() as u32 - 1
}

/// The action for one value of `field`, its wire type, and its [`Step::inner`].
fn plan<'s>(
    field: Field<'s>,
    id: usize,
    columns: &[Column<'s>],
    programs: &mut Vec<Program<'s>>,
) -> (Action, usize, u32) {
    let (column, mut inner) = (&columns[id], 0);
    let (action, wire_type) = match field.kind() {
        Kind::Int32 | Kind::Uint32 => (Action::Varint32, 0),
        Kind::Int64 | Kind::Uint64 => (Action::Varint64, 0),
        Kind::Sint32 => (Action::Zigzag32, 0),
        Kind::Sint64 => (Action::Zigzag64, 0),
        Kind::Bool => (Action::Bool, 0),
        Kind::Enum(_) => (Action::Enum, 0),
        Kind::Fixed64 | Kind::Sfixed64 | Kind::Double => (Action::Fixed64, 1),
        Kind::Fixed32 | Kind::Sfixed32 | Kind::Float => (Action::Fixed32, 5),
        Kind::String => (Action::Text, 2),
        Kind::Bytes => (Action::Bytes, 2),
        Kind::Message(ty) => match (
            &column.shape,
            column.keys.filter(|_| field.label() == Label::Map),
        ) {
            (_, Some(keys)) => {
                inner = message(
                    ty,
                    &|position| [keys, id][position],
                    true,
                    columns,
                    programs,
                );
                (Action::Entry, 2)
            }
            (&Shape::Fields { first, .. }, _) => {
                inner = message(ty, &|position| first + position, false, columns, programs);
                (Action::Message, 2)
            }
            (Shape::Time(_), _) => (Action::Time, 2),
            _ => (Action::Whole, 2),
        },
        _ => return (Action::GiveUp, 3, 0),
    };
    let is_skipped = matches!(column.shape, Shape::Skipped);
    (
        if is_skipped { Action::Skip } else { action },
        wire_type,
        inner,
    )
}
