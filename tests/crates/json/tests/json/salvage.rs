//! Printing past faults.

use wireview::json::{Options, Value};

use crate::schema;

fn salvage(bytes: &[u8]) -> (String, Vec<String>) {
    let (schema, mut text) = (schema(), Vec::new());
    let log = schema.message("legacy.Log").unwrap();
    let faults =
        wireview::reflect::__internal::salvage_json(log, bytes, &mut text, &Options::new())
            .unwrap();
    let paths = faults.iter().map(|fault| fault.path().into());
    (String::from_utf8(text).unwrap(), paths.collect())
}

#[test]
fn each_fault_has_its_path_and_the_rest_is_printed() {
    let whole = &b"\x08\x01\x10\x02"[..];
    for (rest, members, paths) in [
        (&b""[..], "", &[][..]),
        (
            b"\x2a\x00\x2a\x02\x10\x03",
            r#","causes":[{},{"level":3}]"#,
            &["causes[0].id", "causes[0].level", "causes[1].id"],
        ),
        (
            b"\x1a\x0b\x10\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
            r#","at":{"nanos":-1}"#,
            &["at"],
        ),
        (
            b"\x22\x08\x0a\x03x/Y\x12\x01\xff",
            r#","extra":{"@type":"x/Y","@value":"/w=="}"#,
            &["extra"],
        ),
        (b"\x32\x02a\xff", ",\"text\":\"a\u{fffd}\"", &["text"]),
        (
            b"\x3a\x01\x05\x3a\x01\x80\x38\x06",
            r#","codes":[5,6]"#,
            &["codes"],
        ),
        (
            b"\x42\x07\x0a\x01k\x12\x02\x08\x07",
            r#","named":{"k":{"id":7}}"#,
            &["named[\"k\"].level"],
        ),
        (
            b"\x2a\x06\x08\x03\x10\x04\x32\x09\x32\x01z",
            r#","causes":[{"id":3,"level":4}],"text":"z""#,
            &["causes[0]"],
        ),
        (b"\x32\x09cut", "", &[""]),
    ] {
        let (text, found) = salvage(&[whole, rest].concat());
        assert_eq!(text, format!(r#"{{"id":1,"level":2{members}}}"#));
        assert_eq!(found, paths, "{text}");
    }
}

#[test]
fn any_bytes_give_json_and_a_fault_just_when_printing_fails() {
    let (schema, mut random) = (schema(), fastrand::Rng::with_seed(1));
    let (log, options) = (schema.message("legacy.Log").unwrap(), Options::new());
    let inner = r#""id":1,"level":2,"at":"2024-01-31T12:00:00Z","text":"é","codes":[1,300]"#;
    let text = format!(
        r#"{{{inner},"causes":[{{{inner}}}],"named":{{"a":{{{inner}}}}},"extra":{{"@type":"/legacy.Log",{inner}}}}}"#
    );
    let valid = log.json_to_wire(&text, &options).unwrap();
    for _ in 0..1500 {
        let (mut bytes, mut out) = (valid.repeat(random.usize(1..3)), Vec::new());
        for _ in 0..random.usize(..3) {
            let at = random.usize(..bytes.len());
            bytes[at] ^= 1 << random.u8(..8);
        }
        let faults =
            wireview::reflect::__internal::salvage_json(log, &bytes, &mut out, &options).unwrap();
        serde_json::from_slice::<Value>(&out).unwrap();
        let strict = log
            .parse(&bytes)
            .ok()
            .and_then(|message| message.to_json(&options).ok());
        assert_eq!(
            strict.map(String::into_bytes),
            faults.is_empty().then_some(out),
            "{bytes:x?}"
        );
    }
}
