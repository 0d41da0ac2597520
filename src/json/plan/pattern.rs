//! What the quick way of reading text needs to know about a message, laid out for its loop.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::keys::Name;
use super::member::Member;
use crate::encode::writer::Target;
use crate::encode::writer::prepared::Header;
use crate::json::options::Spelling;
use crate::schema::{Label, MessageRef, Type};

/// One bit for each field of a message.
pub(in crate::json) type FieldSet = u128;

/// The positions of the fields, each with a spelling, must fit a byte.
const MOST_FIELDS: usize = 127;

pub(in crate::json) struct Pattern {
    /// One for each field of the table.
    pub(in crate::json) fields: Box<[Expected]>,
    pub(in crate::json) required: FieldSet,
    /// By the hash of a key: twice the position of a field that may have it, plus its spelling.
    candidates: Box<[u8]>,
}

/// What a field's values usually look like.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::json) enum Form {
    String,
    Integer,
    Message,
    Bool,
    Float,
    Double,
    Enum,
    List,
    Map,
    Other,
}

pub(in crate::json) struct Expected {
    /// Its two names, as [`Name::quoted`] has them. A length of more than the room matches no text.
    pub(in crate::json) keys: [([u8; Name::ROOM], u32); 2],
    pub(in crate::json) bit: FieldSet,
    /// The field itself, and the other members of its oneof.
    pub(in crate::json) rivals: FieldSet,
    /// The largest size of an integer that is positive, and of one that is negative.
    pub(in crate::json) most: [u64; 2],
    pub(in crate::json) header: Header,
    pub(in crate::json) is_zigzag: bool,
    pub(in crate::json) form: Form,
    /// That of the elements, if it is a list.
    pub(in crate::json) element: Form,
}

impl Pattern {
    /// `find` says which field a key is that of, if that is the same for both spellings.
    pub(super) fn new(
        message_type: MessageRef<'_>,
        members: &[Member],
        find: impl Fn(&str) -> Option<usize>,
    ) -> Option<Self> {
        let fields = message_type.fields();
        if fields.len() > MOST_FIELDS {
            return None;
        }
        let set = |test: &dyn Fn(usize) -> bool| {
            (0..fields.len())
                .filter(|&at| test(at))
                .map(|at| 1 << at)
                .sum()
        };
        let mut candidates =
            vec![u8::MAX; (16 * fields.len()).next_power_of_two()].into_boxed_slice();
        let mut expected = Vec::new();
        for (position, (field, member)) in fields.iter().zip(members).enumerate() {
            let keys = [Spelling::Json, Spelling::Proto].map(|spelling| {
                let name = member.name(spelling);
                if name.quoted_len == 0 || find(&name.text) != Some(position) {
                    return (name.quoted, u32::MAX);
                }
                let row =
                    &mut candidates[hash(&name.quoted, name.text.len()) & (candidates.len() - 1)];
                if *row == u8::MAX {
                    *row = (2 * position + spelling as usize) as u8;
                }
                (name.quoted, name.quoted_len as u32)
            });
            let (form, most) = form(field.ty);
            expected.push(Expected {
                keys,
                bit: 1 << position,
                rivals: set(&|at| fields[at].slot == field.slot),
                most,
                header: Target::at(message_type, position).header(),
                is_zigzag: matches!(field.ty, Type::Sint32 | Type::Sint64),
                form: match field.label {
                    Label::Repeated => Form::List,
                    Label::Map => Form::Map,
                    _ => form,
                },
                element: form,
            });
        }
        let required = set(&|at| fields[at].label == Label::Required);
        Some(Self {
            fields: expected.into(),
            required,
            candidates,
        })
    }

    /// The position and the spelling of the field that the key of `len` bytes may be that of.
    /// `window` starts at its quote.
    #[inline(always)]
    pub(in crate::json) fn candidate(
        &self,
        window: &[u8; Name::ROOM],
        len: usize,
    ) -> (usize, usize) {
        let row = self
            .candidates
            .get(hash(window, len) & self.candidates.len().wrapping_sub(1));
        let row = usize::from(*row.unwrap_or(&u8::MAX));
        (row / 2, row % 2)
    }
}

/// A hash of a key's length, and its first and last eight bytes.
#[inline(always)]
fn hash(quoted: &[u8; Name::ROOM], len: usize) -> usize {
    let word = |at: usize| {
        quoted[at.min(Name::ROOM - 8)..]
            .first_chunk()
            .map_or(0, |&word| u64::from_le_bytes(word))
    };
    let unused = 8 * 8_usize.saturating_sub(len) as u32;
    let [first, last] =
        [1, 1 + len.saturating_sub(8)].map(|at| word(at).wrapping_shl(unused).rotate_right(unused));
    let sum = (first ^ len as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ last;
    (sum.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 53) as usize
}

fn form(ty: Type) -> (Form, [u64; 2]) {
    let form = match ty {
        Type::Int32 | Type::Sint32 | Type::Sfixed32 => {
            return (Form::Integer, [(1 << 31) - 1, 1 << 31]);
        }
        Type::Int64 | Type::Sint64 | Type::Sfixed64 => {
            return (Form::Integer, [(1 << 63) - 1, 1 << 63]);
        }
        Type::Uint32 | Type::Fixed32 => return (Form::Integer, [u32::MAX.into(), 0]),
        Type::Uint64 | Type::Fixed64 => return (Form::Integer, [u64::MAX, 0]),
        Type::String | Type::Text => Form::String,
        Type::Message | Type::Group => Form::Message,
        Type::Bool => Form::Bool,
        Type::Float => Form::Float,
        Type::Double => Form::Double,
        Type::OpenEnum | Type::ClosedEnum => Form::Enum,
        Type::Bytes => Form::Other,
    };
    (form, [0; 2])
}
