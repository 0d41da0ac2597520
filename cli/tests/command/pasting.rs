//! Any value that `decode` prints finds its own record, and no other, when it is pasted into `--where`.

use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::*;

const SCHEMA: &str = "
    syntax = 'proto3';
    import 'google/protobuf/any.proto'; import 'google/protobuf/duration.proto';
    import 'google/protobuf/field_mask.proto'; import 'google/protobuf/struct.proto';
    import 'google/protobuf/timestamp.proto'; import 'google/protobuf/wrappers.proto';
    enum Kind { NONE = 0; OR = 1; }
    message Row {
      int32 row = 1; sint64 signed = 2; fixed64 unsigned = 3; float narrow = 4; double wide = 5;
      string text = 6; bytes blob = 7; bytes trace_id = 8; Kind kind = 9;
      google.protobuf.Timestamp at = 10; google.protobuf.Duration span = 11; google.protobuf.FieldMask mask = 12;
      google.protobuf.BytesValue wrapped = 13; google.protobuf.Value any_json = 14;
    }";
const ROWS: usize = 4;

fn random_row(row: usize, random: &mut Rng) -> Value {
    let letters = Vec::from_iter("a \"'\\/\x08\x0c\n\0\x011é😀\u{202e}=()".chars());
    let mut text = || String::from_iter((0..8).map(|_| letters[random.usize(..letters.len())]));
    let (text, word) = (text(), text());
    let digits = Vec::from_iter("0x1aA+/".chars());
    let mut base64 =
        |len, end| String::from_iter((0..len).map(|_| digits[random.usize(..digits.len())])) + end;
    let (blob, trace_id, wrapped) = (
        base64(5 + row % 3, ["A==", "A=", "A"][row % 3]),
        base64(21, "A=="),
        base64(8, ""),
    );
    json!({
        "row": row + 1, "signed": random.i64(..).to_string(), "unsigned": random.u64(..).to_string(),
        "narrow": ([json!("NaN"), json!("-Infinity"), json!(random.f32()), json!(1e30)][row]),
        "wide": random.f64() * 10_f64.powi(random.i32(-300..300)),
        "text": text, "blob": blob, "traceId": trace_id, "wrapped": wrapped, "kind": row + 1,
        "at": format!("{}-01-31T12:00:00.{:09}Z", random.u32(1000..9999), random.u32(..1_000_000_000)),
        "span": format!("-{}.5s", random.u32(..)), "mask": format!("aB.c,d{row}"),
        "anyJson": ([json!(word), json!(random.f64()), json!(true), json!(null)][row]),
    })
}

#[test]
fn a_printed_value_finds_its_record() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("row.proto"), SCHEMA).unwrap();
    let run = |args: &str, more: &[&str], input: &[u8]| {
        let mut command = command(&format!("{args} --delimited -p row.proto"));
        feed(command.args(more).current_dir(&folder), input)
    };
    let (mut random, mut pasted) = (Rng::with_seed(1), 0);
    for form in ["", "--otlp", "--text"] {
        let rows =
            String::from_iter((0..ROWS).map(|row| format!("{}\n", random_row(row, &mut random))));
        let stream = run("encode", &[], rows.as_bytes()).bytes().to_vec();
        let printed = run(&format!("decode {form}"), &[], &stream);
        // The name and the value of each field that is no nested message, as they were printed.
        let pairs = printed.text().lines().flat_map(|line| match form {
            "--text" => Vec::from_iter(
                line.split_once(": ")
                    .filter(|_| !line.starts_with(' '))
                    .map(|(name, value)| (name.into(), value.into())),
            ),
            _ => {
                let members: Value = serde_json::from_str(line).unwrap();
                let mut pairs = Vec::<(String, String)>::from_iter(
                    members
                        .as_object()
                        .unwrap()
                        .iter()
                        .map(|(name, value)| (name.clone(), value.to_string())),
                );
                pairs.sort_by_key(|(name, _)| name != "row");
                pairs
            }
        });
        let mut row = String::new();
        for (name, value) in pairs {
            if name == "row" {
                row.clone_from(&value);
            }
            // In a filter, `OR` is a value only in quotes.
            let filter = format!("{name} = {}", if value == "OR" { "'OR'" } else { &value });
            let found = run("decode --select row", &["--where", &filter], &stream);
            assert_eq!(found.text(), format!("{{\"row\":{row}}}\n"), "{filter}");
            pasted += 1;
        }
    }
    assert_eq!(pasted, ROWS * (14 + 14 + 9));
}
