//! The checks. Each panics, and quotes the input, if wireview and the naive decoder disagree.

use std::fmt::{Debug, Write};

use wireview::bytes::Bytes;
use wireview::raw::{self, Value};
use wireview::{Decode, Encode, Error, ErrorKind, Message, Unread, View, error_path};
use wireview_test_support::{Rebuild, Visit, allocations, cases2, cases3, fill, visit};

use crate::read;
use crate::schema::Schema;
use crate::shapes;

/// Prints what was being checked if a panic drops it.
pub struct Witness<'a>(pub &'a str, pub &'a [u8]);

impl Drop for Witness<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{} with the input b\"{}\"", self.0, self.1.escape_ascii());
        }
    }
}

/// Takes text and keeps none of it.
pub struct Discard;

impl Write for Discard {
    fn write_str(&mut self, _: &str) -> std::fmt::Result {
        Ok(())
    }
}

/// A message type and the checks for it. Each says whether the input was accepted.
#[derive(Clone, Copy)]
pub struct Subject {
    /// The name of its schema.
    pub name: &'static str,
    views: fn(&'static Schema, &[u8]) -> bool,
    owned: fn(&'static Schema, &[u8]) -> bool,
    visitor: fn(&'static Schema, &[u8]) -> bool,
}

macro_rules! subjects {
    ($($package:ident::$message:ident),*) => {
        [$(Subject {
            name: concat!(stringify!($package), ".", stringify!($message)),
            views: |schema, input| views::<$package::$message>(schema, input),
            owned: owned::<$package::$message>,
            visitor: |schema, input| visitor::<$package::$message>(schema, input),
        }),*]
    };
}

/// Every message type under test: narrow and wide, with and without required fields.
pub static SUBJECTS: [Subject; 13] = subjects![
    shapes::Tree,
    shapes::Strict,
    shapes::Lists,
    shapes::Huge,
    cases2::All,
    cases3::All,
    cases3::Node,
    cases3::Numbers,
    cases2::Node,
    cases2::Needs,
    cases2::Defaults,
    cases2::Empty,
    cases3::Empty
];

impl Subject {
    /// The subject with this name. Panics if there is none.
    pub fn named(name: &str) -> Self {
        let found = SUBJECTS.into_iter().find(|subject| subject.name == name);
        found.expect("a message under test")
    }

    /// Its schema.
    pub fn schema(self) -> &'static Schema {
        Schema::named(self.name)
    }

    /// Checks `parse`, `validate`, every accessor, `Debug` and error paths, and that none allocates.
    pub fn check_views(self, input: &[u8]) -> bool {
        let _witness = Witness(self.name, input);
        (self.views)(self.schema(), input)
    }

    /// Checks every way to decode, and then every way to encode.
    pub fn check_owned(self, input: &[u8]) -> bool {
        let _witness = Witness(self.name, input);
        (self.owned)(self.schema(), input)
    }

    /// Checks the values that a visitor is given, or its error.
    pub fn check_visitor(self, input: &[u8]) -> bool {
        let _witness = Witness(self.name, input);
        (self.visitor)(self.schema(), input)
    }

    /// Checks everything, and says whether the input is a valid message.
    pub fn check(self, input: &[u8]) -> bool {
        raw_fields(input);
        self.check_views(input);
        self.check_visitor(input);
        self.check_owned(input)
    }
}

fn check_error<M: Message>(input: &[u8], error: Error) {
    let reach = error.offset() + usize::from(error.kind() != ErrorKind::MissingRequired);
    assert!(reach <= input.len(), "{error} lies outside the input");
    assert!(error.message_name().is_some(), "{error} names no message");
    write!(Discard, "{error} {}", error_path::<M>(input, error)).unwrap();
}

fn views<'a, M>(schema: &'static Schema, input: &'a [u8]) -> bool
where
    M: Message<View<'a>: Visit> + Rebuild<M::View<'a>> + Encode,
{
    let (outcome, count) = allocations(|| {
        let view = M::View::parse(input).inspect_err(|&error| check_error::<M>(input, error))?;
        write!(Discard, "{view:?}").unwrap();
        let (read, validated) = (visit(view).err(), view.validate().err());
        assert!(
            read.is_none() || validated.is_some(),
            "{read:?} after `validate`"
        );
        read.into_iter()
            .chain(validated)
            .for_each(|error| check_error::<M>(input, error));
        validated.map_or(Ok(view), Err)
    });
    assert_eq!(count, 0, "reading a view allocated");

    let Some(expected) = read::decode(schema, input) else {
        assert!(outcome.is_err(), "malformed input passed `validate`");
        return false;
    };
    let (is_complete, is_within_limit) = (expected.is_complete_for_views(), expected.fits_views());
    match outcome {
        Ok(view) => {
            assert!(
                is_complete && expected.is_shallow_enough(),
                "`validate` missed a fault"
            );
            let rebuilt = M::rebuild(view, input).unwrap();
            assert_eq!(
                rebuilt.encode_to_vec().unwrap(),
                expected.encode(),
                "the accessors' values"
            );
            assert_eq!(view.as_bytes(), Some(input));
        }
        Err(error) if error.kind() == ErrorKind::TooManySplits => {
            assert!(!is_within_limit, "{error}")
        }
        Err(error) => assert!(
            error.kind() == ErrorKind::MissingRequired && !is_complete,
            "{error}"
        ),
    }
    outcome.is_ok()
}

fn visitor<'a, M>(schema: &'static Schema, input: &'a [u8]) -> bool
where
    M: Message + Rebuild<Unread<'a, M>> + Encode,
{
    let (outcome, expected) = (fill::<M>(input), read::decode(schema, input));
    if let Err(error) = outcome {
        check_error::<M>(input, error);
    }
    match (&outcome, expected) {
        (Ok(message), Some(expected)) => {
            assert!(
                expected.is_complete() && !expected.has_repeats,
                "the visit missed a fault"
            );
            assert_eq!(
                message.encode_to_vec().unwrap(),
                expected.encode(),
                "the visitor's values"
            );
        }
        (Err(error), Some(expected)) => match error.kind() {
            ErrorKind::OccursAgain => assert!(expected.has_repeats, "{error}"),
            kind => assert!(
                kind == ErrorKind::MissingRequired && !expected.is_complete_for_views(),
                "{error}"
            ),
        },
        (outcome, None) => assert!(outcome.is_err(), "a visit took malformed input"),
    }
    outcome.is_ok()
}

fn owned<M>(schema: &'static Schema, input: &[u8]) -> bool
where
    M: Message + Decode + Encode + Debug + for<'a> TryFrom<M::View<'a>, Error = Error>,
{
    let expected = read::decode(schema, input);
    let is_well_formed = expected.is_some();
    let expected = expected
        .filter(|message| message.is_complete())
        .map(|message| message.encode());
    let decoded = M::decode(input);
    match &decoded {
        Ok(message) => assert_eq!(Some(encodings(message)), expected, "`decode`"),
        Err(error) => {
            assert!(expected.is_none(), "`decode` gave {error}");
            assert_eq!(
                error.kind() == ErrorKind::MissingRequired,
                is_well_formed,
                "{error}"
            );
            check_error::<M>(input, *error);
        }
    }
    let bytes =
        |message: Result<M, Error>| message.ok().map(|message| message.encode_to_vec().unwrap());
    assert_eq!(
        bytes(M::decode_shared(&Bytes::copy_from_slice(input))),
        expected,
        "`decode_shared`"
    );
    assert_eq!(
        bytes(M::View::parse(input).and_then(M::try_from)),
        expected,
        "`TryFrom`"
    );
    decoded.is_ok()
}

/// The encoding of a message, after checking that every way to write it gives the same.
pub fn encodings(message: &impl Encode) -> Vec<u8> {
    let bytes = message.encode_to_vec().unwrap();
    assert_eq!(message.encoded_len(), Ok(bytes.len()));

    // Spare capacity that ends before the message, within it, at its end and past it.
    let len = bytes.len();
    for spare in [0, len % 17, len / 2, len.saturating_sub(1), len, len + 7] {
        let mut appended = Vec::with_capacity(1 + spare);
        appended.push(7);
        message.encode_append(&mut appended).unwrap();
        assert!(
            appended.split_first() == Some((&7, &bytes)),
            "`encode_append` differs"
        );
    }
    let mut put = vec![7];
    message.encode(&mut put).unwrap();
    assert!(put.split_first() == Some((&7, &bytes)), "`encode` differs");

    for spare in [0, 9] {
        let mut room = vec![0xaa; bytes.len() + spare];
        assert_eq!(
            allocations(|| message.encode_to_slice(&mut room)),
            (Ok(bytes.len()), 0)
        );
        assert!(
            room == [bytes.clone(), vec![0xaa; spare]].concat(),
            "`encode_to_slice` differs"
        );
    }
    if let Some(short) = bytes.len().checked_sub(1) {
        let error = message.encode_to_slice(&mut vec![0; short]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
    }
    bytes
}

/// Checks `wireview::raw::fields`.
pub fn raw_fields(input: &[u8]) {
    let _witness = Witness("raw fields", input);
    let found: Result<Vec<_>, _> = raw::fields(input)
        .map(|field| field.map(|field| (field.number(), field.value(), &input[field.range()])))
        .collect();
    let expected = read::records(input).map(|records| {
        let described = records.into_iter().map(|record| {
            let value = match record.wire_type {
                0 => Value::Varint(record.bits),
                1 => Value::I64(record.bits),
                2 => Value::Len(record.payload),
                3 => Value::Group(record.payload),
                _ => Value::I32(record.bits as u32),
            };
            (record.number, value, record.whole)
        });
        described.collect()
    });
    assert_eq!(found.ok(), expected);
}
