//! JSON by schemas that misuse the names of well-known types.

use wireview::json::Options;

use crate::descriptor::*;

#[test]
fn a_false_well_known_type_does_not_panic() {
    let names = "Any Duration FieldMask Int32Value ListValue Struct Timestamp Value";
    let texts = [
        r#""1s""#,
        r#""1970-01-01T00:00:00Z""#,
        r#""a,b""#,
        "1",
        "null",
        "[1]",
        "{}",
        r#"{"a":1}"#,
    ];
    let payloads: [&[u8]; 5] = [
        b"",
        b"\x08\x01\x10\x01",
        b"\x0a\x00\x12\x00",
        b"\x0a\x01a",
        b"\x32\x00",
    ];
    let (options, mut converted) = (Options::new(), 0);
    for name in names.split(' ') {
        let full_name = format!("google.protobuf.{name}");
        let shapes = [0, 1, 2, 6].into_iter().flat_map(|count| {
            let types = [INT32, STRING, MESSAGE].into_iter();
            types.flat_map(move |ty| [OPTIONAL, REPEATED].map(|label| (count, ty, label)))
        });
        for (count, ty, label) in shapes {
            let member =
                |n| field(&format!("f{n}"), n, label, ty).of_type(&format!(".{full_name}"));
            let message = (1..=count).map(member).fold(named(name), Proto::field);
            let schema = load(file().bytes(2, "google.protobuf").message(message)).unwrap();
            let ty = schema.message(&full_name).unwrap();
            for bytes in texts
                .iter()
                .filter_map(|text| ty.json_to_wire(text, &options).ok())
            {
                assert_eq!(ty.parse(&bytes).unwrap().validate(), Ok(()));
                converted += 1;
            }
            let messages = payloads.iter().filter_map(|bytes| ty.parse(bytes).ok());
            for text in messages.filter_map(|message| message.to_json(&options).ok()) {
                text.parse::<wireview::json::Value>().unwrap();
                converted += 1;
            }
        }
    }
    assert!(converted > 0);
}
