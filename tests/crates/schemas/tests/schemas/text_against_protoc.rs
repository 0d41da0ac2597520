//! Text format beside `protoc --decode` and `--encode`, which must give the same bytes.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use wireview::Encode;
use wireview::text::Options;
use wireview_test_support::cases::{self, Verdict};

use crate::dynamic::load;
use crate::owned::texts::texts::Note;

/// What protoc makes of `input`, a message of a schema of these tests.
fn protoc(schema: &str, mode: &str, message: &str, input: &[u8]) -> Vec<u8> {
    let set = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("text-{schema}.binpb"));
    fs::write(&set, wireview_test_schemas::descriptor_set(schema)).unwrap();
    let mut child = Command::new(env::var_os("PROTOC").expect("PROTOC is set"))
        .arg(format!("--descriptor_set_in={}", set.display()))
        .args([mode, message])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).unwrap());
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success(), "protoc {mode} {message}");
    output.stdout
}

#[track_caller]
fn compare(name: &str, schema_name: &str, message: &str, bytes: &[u8]) {
    let schema = load(schema_name);
    let ty = schema.message(message).unwrap();
    let parsed = ty.parse(bytes).unwrap();
    let ours = parsed.to_text(&Options::new()).unwrap();
    let theirs = String::from_utf8(protoc(schema_name, "--decode", message, bytes)).unwrap();
    let difference = ours.lines().zip(theirs.lines()).find(|(a, b)| a != b);
    assert_eq!((difference, ours.len()), (None, theirs.len()), "{name}");

    let known = parsed
        .to_text(&Options::new().with_ignore_unknown(true))
        .unwrap();
    let theirs = protoc(schema_name, "--encode", message, known.as_bytes());
    assert!(
        ty.text_to_wire(&known, &Options::new()).unwrap() == theirs,
        "{name}"
    );
}

#[test]
#[ignore = "needs protoc"]
fn the_wire_cases_print_and_read_as_with_protoc() {
    for case in cases::all() {
        // protoc prints maps as lists of entries, so it neither merges them nor sets any aside.
        if case.verdict == Verdict::Accept && !case.name.contains("map") {
            compare(&case.name, "wire", &case.message, &case.bytes);
        }
    }
}

#[test]
#[ignore = "needs protoc"]
fn floats_get_the_digits_of_protoc() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut note = Note::default();
    for _ in 0..30_000 {
        let most = 10_i64.pow(random.u32(1..18));
        let short = format!("{}e{}", random.i64(-most..most), random.i32(-25..10));
        let fraction =
            f64::from(random.i32(..) >> random.u32(..32)) / f64::from(1 << random.u32(..12));
        let bits = random.u64(..) >> (12 * random.u32(..2));
        note.doubles
            .extend([short.parse().unwrap(), fraction, f64::from_bits(bits)]);
        note.floats.extend([
            short.parse().unwrap(),
            fraction as f32,
            f32::from_bits((bits >> 32) as u32),
        ]);
    }
    compare(
        "floats",
        "texts",
        "texts.Note",
        &note.encode_to_vec().unwrap(),
    );
}

#[test]
#[ignore = "needs protoc and the corpus"]
fn the_corpus_prints_and_reads_as_with_protoc() {
    let corpus = PathBuf::from(env::var_os("WIREVIEW_CORPUS").expect("WIREVIEW_CORPUS is set"));
    let manifest = fs::read_to_string(corpus.join("MANIFEST.tsv")).unwrap();
    let mut compared = 0;
    for row in manifest.lines().skip(1) {
        let [file, schema, _, message, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}");
        };
        if !file.ends_with(".delimited") {
            compare(file, schema, message, &fs::read(corpus.join(file)).unwrap());
            compared += 1;
        }
    }
    assert!(compared > 10);
}
