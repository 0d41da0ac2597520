//! The operations, each on a thread of its own.

use std::collections::HashSet;
use std::thread;

use wireview::bytes::{Bytes, BytesMut};
use wireview::mask::Mask;
use wireview::reflect::{Message, Schema, Value};
use wireview::{
    ByValue, Decode, Encode, Error, ErrorKind, View, ViewOf, error_path, json, patch, text,
};
use wireview_test_oracle::write::{number, tag};

use crate::inputs::Input;
use crate::walk::{Nests, descend};

/// What Rust gives a new thread.
const STACK: usize = 2 << 20;
/// A number that no message declares.
const UNKNOWN: u32 = 999;

pub fn run(input: &Input, operation: &str, work: impl FnOnce() + Send) {
    let name = format!("{operation} of {}.{}", input.message, input.way.name);
    let builder = thread::Builder::new().name(name).stack_size(STACK);
    thread::scope(|scope| builder.spawn_scoped(scope, work).unwrap().join().unwrap());
}

pub fn check<M>(input: Input)
where
    M: Nests + Encode + Decode + for<'a> TryFrom<ViewOf<'a, M>, Error = Error>,
{
    views::<M>(&input);
    by_value::<M>(&input);
    masks::<M>(&input);
    faults::<M>(&input);
    owned::<M>(&input);
    writing::<M>(&input);
    as_json::<M>(&input);
    reflection(&input);
}

fn parse<M: Nests>(bytes: &[u8]) -> ViewOf<'_, M> {
    View::parse(bytes).unwrap()
}

fn views<M: Nests>(input: &Input) {
    let Input { way, bytes, .. } = input;
    run(input, "accessors and unknown fields", || {
        let bytes = way.nest(&number(UNKNOWN, 0, 1));
        let (innermost, steps) = descend::<M>(parse::<M>(&bytes));
        let unknown = innermost
            .unknown_fields()
            .map(|field| field.unwrap().number());
        assert_eq!((steps, unknown.collect()), (way.steps(), vec![UNKNOWN]));
    });
    run(input, "validate", || {
        assert_eq!(parse::<M>(bytes).validate(), Ok(()));
        assert_eq!(
            wireview::validate_with_extensions(parse::<M>(bytes)),
            Ok(())
        );
    });
    run(input, "Debug", || {
        let view = parse::<M>(bytes);
        for text in [format!("{view:?}"), format!("{view:#?}")] {
            assert_eq!(text.matches(&format!("{}:", way.name)).count(), way.steps());
        }
    });
}

/// The innermost messages differ, so that no comparison can stop above them.
fn by_value<M: Nests>(input: &Input) {
    let innermost = [&[1][..], &[0x81, 0], &[2]].map(|varint| [&tag(UNKNOWN, 0), varint].concat());
    let inputs = innermost.map(|fields| input.way.nest(&fields));
    run(input, "ByValue", || {
        let [one, padded, two] = inputs.each_ref().map(|bytes| ByValue(parse::<M>(bytes)));
        assert!(one == padded && one != two);
        assert_eq!(HashSet::from([one, padded, two]).len(), 2);
    });
}

fn masks<M: Nests>(input: &Input) {
    let twice = input.bytes.repeat(2);
    run(input, "masks", || {
        let (mask, view) = (
            Mask::<M>::new([input.way.name]).unwrap(),
            parse::<M>(&input.bytes),
        );
        assert_eq!(mask.project(view).unwrap(), input.bytes);
        let updated = mask.update(view, view).unwrap();
        assert!(ByValue(parse::<M>(&updated)) == ByValue(parse::<M>(&twice)));
    });
}

/// The innermost message has a tag and no value.
fn faults<M: Nests + Decode>(input: &Input) {
    let bytes = input.way.nest(&tag(UNKNOWN, 0));
    run(input, "errors and error_path", || {
        let error = parse::<M>(&bytes).validate().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Truncated);
        assert_eq!(M::decode(&bytes).err(), Some(error));
        let path = error_path::<M>(&bytes, error).to_string();
        assert_eq!(path.matches(input.way.name).count(), input.way.steps());
    });
}

fn owned<M>(input: &Input)
where
    M: Nests + Encode + Decode + for<'a> TryFrom<ViewOf<'a, M>, Error = Error>,
{
    let bytes = &input.way.nest(&number(UNKNOWN, 0, 1));
    let is_whole = |message: &M| assert_eq!(&message.encode_to_vec().unwrap(), bytes);
    run(input, "decode", || is_whole(&M::decode(bytes).unwrap()));
    run(input, "decode_shared", || {
        is_whole(&M::decode_shared(&Bytes::from(bytes.clone())).unwrap());
    });
    run(input, "try_from", || {
        is_whole(&M::try_from(parse::<M>(bytes)).unwrap())
    });
    run(input, "merge", || {
        let mut message = M::decode(&[]).unwrap();
        message.merge(bytes).unwrap();
        is_whole(&message);
        // Merging into what is there is the same as decoding both encodings in a row.
        message.merge(bytes).unwrap();
        let joined = M::decode(&bytes.repeat(2)).unwrap();
        assert_eq!(message.encode_to_vec(), joined.encode_to_vec());
    });
}

fn writing<M: Nests + Encode + Decode>(input: &Input) {
    #[derive(Encode)]
    struct Addition {
        #[wire(999)]
        unknown: u32,
    }

    let bytes = &input.bytes;
    run(input, "encode", || {
        let message = M::decode(bytes).unwrap();
        assert_eq!(message.encoded_len(), Ok(bytes.len()));
        let (mut slice, mut vec, mut buffer) = (vec![0; bytes.len()], Vec::new(), BytesMut::new());
        message.encode_to_slice(&mut slice).unwrap();
        message.encode_append(&mut vec).unwrap();
        message.encode(&mut buffer).unwrap();
        assert_eq!([&slice[..], &vec, &buffer], [bytes; 3]);
    });
    run(input, "patch", || {
        let added = patch(parse::<M>(bytes), Addition { unknown: 1 }).encode_to_vec();
        assert_eq!(
            added.unwrap(),
            [&bytes[..], &number(UNKNOWN, 0, 1)].concat()
        );
    });
}

fn as_json<M: Nests + Encode + Decode>(input: &Input) {
    let Input { bytes, json, .. } = input;
    run(input, "to JSON", || {
        assert_eq!(&json::to_string(&parse::<M>(bytes)).unwrap(), json);
        assert_eq!(&json::to_string(&M::decode(bytes).unwrap()).unwrap(), json);
    });
    run(input, "from JSON", || {
        assert_eq!(&json::to_wire::<M>(json).unwrap(), bytes);
        let message: M = json::from_str(json).unwrap();
        assert_eq!(&message.encode_to_vec().unwrap(), bytes);
    });
    run(input, "text format", || {
        let printed = text::to_string(&parse::<M>(bytes)).unwrap();
        assert_eq!(&text::to_wire::<M>(&printed).unwrap(), bytes);
    });
    run(input, "JSON values", || {
        let value = json::to_value(&parse::<M>(bytes)).unwrap();
        assert_eq!(&value.to_string(), json);
        let message: M = json::from_value(value).unwrap();
        assert_eq!(&message.encode_to_vec().unwrap(), bytes);
    });
}

/// The message in the first field, if there is one.
fn reflected_inner<'s, 'a>(message: &Message<'s, 'a>) -> Option<Message<'s, 'a>> {
    let value = match message.fields().next()?.unwrap().1 {
        Value::List(list) => list.iter().next()?.unwrap(),
        Value::Map(map) => map.iter().next()?.unwrap().1,
        value => value,
    };
    match value {
        Value::Message(inner) => Some(inner),
        _ => None,
    }
}

fn reflection(input: &Input) {
    let Input {
        way, bytes, json, ..
    } = input;
    let schema = Schema::load(include_bytes!(concat!(env!("OUT_DIR"), "/schema.binpb"))).unwrap();
    let (ty, options) = (schema.message(input.message).unwrap(), json::Options::new());
    run(input, "reflection", || {
        let message = ty.parse(bytes).unwrap();
        message.validate().unwrap();
        assert_eq!(&message.to_json(&options).unwrap(), json);
        assert_eq!(&ty.json_to_wire(json, &options).unwrap(), bytes);
        let text = format!("{message:?}");
        assert_eq!(text.matches(&format!("{}:", way.name)).count(), way.steps());
        let levels = std::iter::successors(Some(message), reflected_inner);
        let of_type = levels.filter(|level| level.message_type().name() == input.message);
        assert_eq!(of_type.count(), way.steps() + 1);
    });
}
