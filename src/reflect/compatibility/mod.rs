//! Whether one type can read what another writes.

mod rules;

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, ptr};

pub use self::rules::Mismatch;
use super::{Field, Kind, Label, MessageType};

/// Each field whose data a `reader` would lose or misread, of all that a `writer` can send, at every depth.
///
/// Either type may be loaded or derived. Fields are matched by number, so names do not count, and a field that
/// the reader leaves out is no finding. A pair of types is compared once, under the shortest path to it.
///
/// ```
/// use wireview::View;
/// use wireview::reflect::{MessageType, Mismatch, incompatibilities};
///
/// #[derive(View)]
/// struct Span {
///     #[wire(7, fixed)]
///     start: u64,
/// }
///
/// #[derive(View)]
/// struct MySpan {
///     #[wire(7)]
///     start: u64,
/// }
///
/// let findings = incompatibilities(MessageType::of::<Span>(), MessageType::of::<MySpan>());
/// assert_eq!((findings[0].path(), findings[0].mismatch()), ("start", Mismatch::WireType));
/// assert_eq!(
///     findings[0].to_string(),
///     "start: `fixed64 start = 7` is read as `uint64 start = 7`, which has another wire type",
/// );
/// ```
pub fn incompatibilities<'s>(
    writer: MessageType<'s>,
    reader: MessageType<'s>,
) -> Vec<Incompatibility<'s>> {
    compare(&[(writer, reader)], |_, _| {})
}

/// As [`incompatibilities`], for many pairs of a writer and a reader at once. `meet` sees each two fields that
/// have the same number.
pub fn compare<'s>(
    roots: &[(MessageType<'s>, MessageType<'s>)],
    mut meet: impl FnMut(Field<'s>, Field<'s>),
) -> Vec<Incompatibility<'s>> {
    let mut seen = BTreeSet::new();
    let mut is_new = |(writer, reader): (MessageType<'s>, MessageType<'s>)| {
        seen.insert((ptr::from_ref(writer.table()), ptr::from_ref(reader.table())))
    };
    let mut pairs = Vec::from_iter(
        roots
            .iter()
            .filter(|&&types| is_new(types))
            .map(|&types| Pair { types, from: None }),
    );
    let (mut findings, mut at) = (Vec::new(), 0);
    while let Some(&Pair { types, .. }) = pairs.get(at) {
        let crowded = rules::crowded_oneofs(types.0, types.1);
        for reader in types.1.fields() {
            let writer = types.0.field_by_number(reader.number());
            if let Some(mismatch) = rules::mismatch(writer, reader, &crowded) {
                let path = path(&pairs, at, writer.unwrap_or(reader));
                findings.push(Incompatibility {
                    path,
                    writer,
                    reader,
                    mismatch,
                });
            }
            let Some(writer) = writer else { continue };
            meet(writer, reader);
            if let (Kind::Message(sent), Kind::Message(read))
            | (Kind::Group(sent), Kind::Group(read)) = (writer.kind(), reader.kind())
            {
                let (types, from) = ((sent, read), Some((at, writer)));
                pairs.extend(is_new(types).then_some(Pair { types, from }));
            }
        }
        at += 1;
    }
    findings
}

/// A writer's type and a reader's, with the pair and the writer's field that lead to them.
struct Pair<'s> {
    types: (MessageType<'s>, MessageType<'s>),
    from: Option<(usize, Field<'s>)>,
}

fn path(pairs: &[Pair<'_>], at: usize, last: Field<'_>) -> String {
    let steps = core::iter::successors(Some((at, last)), |&(at, _)| pairs[at].from);
    let mut names = Vec::from_iter(steps.map(|(_, field)| field.name()));
    names.reverse();
    names.join(".")
}

/// One of the findings of [`incompatibilities`]. It displays as a sentence with both declarations.
#[derive(Clone, PartialEq, Eq)]
pub struct Incompatibility<'s> {
    path: String,
    writer: Option<Field<'s>>,
    reader: Field<'s>,
    mismatch: Mismatch,
}

impl<'s> Incompatibility<'s> {
    /// The way to the field, by the writer's names: `spans.start`, or `labels.value` in a map.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The writer's field. It is `None` if the reader requires one that the writer lacks.
    pub fn writer(&self) -> Option<Field<'s>> {
        self.writer
    }

    /// The reader's field.
    pub fn reader(&self) -> Field<'s> {
        self.reader
    }

    /// What is wrong. If several things are, this is the first in the order of [`Mismatch`].
    pub fn mismatch(&self) -> Mismatch {
        self.mismatch
    }

    /// The sentence without its path.
    pub fn problem(&self) -> String {
        let reader = Declaration(self.reader);
        match self.writer.map(Declaration) {
            Some(writer) => alloc::format!(
                "`{writer}` is read as `{reader}`, which {}",
                self.mismatch.words()
            ),
            None => alloc::format!("the writer has nothing for `{reader}`"),
        }
    }
}

impl fmt::Display for Incompatibility<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.problem())
    }
}

/// The sentence too, so that a failed `assert_eq!` says what to mend.
impl fmt::Debug for Incompatibility<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A field as a `.proto` file would have it.
struct Declaration<'s>(Field<'s>);

impl fmt::Display for Declaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = self.0;
        match (field.label(), field.oneof()) {
            (_, Some(oneof)) => write!(f, "oneof {oneof} {{ ")?,
            (Label::Optional, _) if !rules::is_in_entry(field) => f.write_str("optional ")?,
            (Label::Required, _) => f.write_str("required ")?,
            (Label::Repeated, _) => f.write_str("repeated ")?,
            _ => {}
        }
        match field.kind() {
            _ if field.label() == Label::Map => {
                let [key, value] = [0, 1].map(|position| field.entry_field(position).kind());
                write!(f, "map<{key}, {value}>")?;
            }
            Kind::Group(group) => write!(f, "group {}", group.name())?,
            kind => write!(f, "{kind}")?,
        }
        write!(f, " {} = {}", field.name(), field.number())?;
        f.write_str(if field.oneof().is_some() { " }" } else { "" })
    }
}
