//! Damages schemas at random, and expects the verdict and the descriptors of protoc.
//!
//! `WIREVIEW_SEED` chooses other damage, and `WIREVIEW_MUTATIONS` more of it.

use std::path::PathBuf;
use std::{env, fs};

use fastrand::Rng;

use super::{cases, compare, names_under, package, table, trees};

const WORDS: &str = r#"message enum oneof extend extensions reserved option optional required repeated group
    map stream rpc service import public weak export local to max default json_name packed features
    int32 uint64 sint32 float double bool string bytes true false inf nan 0 1 2 -1 010 0x7fffffff 19000
    536870911 536870912 4294967296 1.5 1e400 "" "a" 'b' "\xff" "proto2" "proto3" "2023" "2024" a A _ a_b
    { } [ ] ( ) < > ; , . = - : / # /* */ // /*c*/ IMPLICIT CLOSED DELIMITED"#;

const OPTIONS: [&str; 14] = [
    "default = 1",
    "default = \"a\"",
    "packed = true",
    "lazy = true",
    "json_name = \"a\"",
    "deprecated = true",
    "jstype = JS_STRING",
    "retention = RETENTION_SOURCE",
    "targets = TARGET_TYPE_FIELD",
    "allow_alias = true",
    "features.field_presence = IMPLICIT",
    "features.message_encoding = DELIMITED",
    "features.enum_type = CLOSED",
    "message_set_wire_format = true",
];

/// Splits a source into words, strings, comments, white space and single symbols.
fn pieces(mut source: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = source.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match first {
            '/' if source.starts_with("//") => source.find('\n'),
            '"' => source[1..].find('"').map(|end| end + 2),
            _ if is_word(first) => source.find(|c| !is_word(c)),
            _ if first.is_whitespace() => source.find(|c: char| !c.is_whitespace()),
            _ => Some(first.len_utf8()),
        };
        let (piece, rest) = source.split_at(length.unwrap_or(source.len()));
        pieces.push(piece);
        source = rest;
    }
    pieces
}

/// Makes one change. Most keep the grammar, so that the later stages get to judge them.
fn mutate(source: &str, rng: &mut Rng) -> String {
    let mut pieces = pieces(source);
    let is_code = |&at: &usize| !pieces[at].trim().is_empty() && !pieces[at].starts_with("//");
    let code: Vec<usize> = (0..pieces.len()).filter(is_code).collect();
    let Some(&at) = rng.choice(&code) else {
        return source.into();
    };
    let class = |at: usize| {
        pieces[at].chars().next().map(|c| {
            (
                c.is_alphabetic(),
                c.is_uppercase(),
                c.is_numeric(),
                c == '"',
            )
        })
    };
    let alike: Vec<usize> = code
        .iter()
        .copied()
        .filter(|&other| class(other) == class(at))
        .collect();
    let ends: Vec<usize> = code
        .iter()
        .copied()
        .filter(|&at| matches!(pieces[at], ";" | "{" | "}"))
        .collect();
    let nth = rng.usize(..ends.len().max(1));
    let statement = ends.get(nth).map_or(0, |end| end + 1)
        ..ends.get(nth + 1).map_or(pieces.len(), |end| end + 1);
    let word = format!(
        " {} ",
        rng.choice(Vec::from_iter(WORDS.split_whitespace()))
            .unwrap()
    );
    let option = rng.choice(OPTIONS).unwrap();
    let (in_brackets, as_statement) = (format!(" [{option}];"), format!(" option {option};"));
    match rng.u8(..12) {
        0 => pieces[at] = "",
        1 => pieces[at] = &word,
        2 => pieces.insert(at, &word),
        3..=5 => pieces[at] = pieces[*rng.choice(&alike).unwrap()],
        6 => drop(pieces.drain(statement)),
        7 => {
            let to = rng.choice(&ends).map_or(0, |end| end + 1);
            pieces.splice(to..to, pieces[statement].to_vec());
        }
        8 => pieces[statement.end - 1] = &in_brackets,
        9 => pieces.insert(statement.start, &as_statement),
        10 => pieces.insert(
            statement.start,
            rng.choice([
                "\n",
                "\n\n",
                " // a\n",
                "/* b\n * c */",
                "\t",
                "\r\n// d\r\n",
            ])
            .unwrap(),
        ),
        _ => {
            let editions = [
                "syntax = \"proto2\";",
                "syntax = \"proto3\";",
                "edition = \"2023\";",
                "edition = \"2024\";",
            ];
            return editions.iter().fold(source.to_owned(), |source, old| {
                source.replace(old, rng.choice(editions).unwrap())
            });
        }
    }
    pieces.concat()
}

/// Compares mutations of `sources`. Each of those has the name under which it is compiled.
fn check(sources: &[(String, String)], includes: &[PathBuf], share: u64) {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
    let (seed, count) = (
        number("WIREVIEW_SEED", 1),
        number("WIREVIEW_MUTATIONS", 200) * share,
    );
    let mut rng = Rng::with_seed(seed);
    let (mut accepted, mut wrong) = (0, Vec::new());
    for _ in 0..count {
        let (name, source) = rng.choice(sources).unwrap();
        let mut mutant = mutate(source, &mut rng);
        while rng.u8(..4) == 0 {
            mutant = mutate(&mutant, &mut rng);
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &mutant).unwrap();
        match compare(
            std::slice::from_ref(name),
            &[&[folder.path().into()], includes].concat(),
        ) {
            Ok(files) => accepted += u64::from(files.is_some()),
            Err(problem) => {
                wrong.push(format!("{}: {problem}", folder.keep().join(name).display()))
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "with the seed {seed}:\n{}",
        wrong.join("\n")
    );
    assert!(
        (count / 10..count * 9 / 10).contains(&accepted),
        "{accepted} of {count} were accepted"
    );
}

fn read_all(includes: &[PathBuf], within: &str) -> Vec<(String, String)> {
    let read = |name: String| {
        (
            name.clone(),
            fs::read_to_string(includes[0].join(name)).unwrap(),
        )
    };
    names_under(&includes[0], within)
        .into_iter()
        .map(read)
        .collect()
}

#[test]
#[ignore = "needs protoc"]
fn of_the_table() {
    let accepted = table::rows()
        .into_iter()
        .filter(|(verdict, _)| verdict != "refused");
    let sources: Vec<_> = accepted
        .map(|(_, source)| ("main.proto".into(), source))
        .collect();
    check(&sources, &[cases().join("imports")], 5);
}

#[test]
#[ignore = "needs protoc and googleapis"]
fn of_googleapis() {
    let includes = [package("WIREVIEW_GOOGLEAPIS")];
    let folders = [
        "google/api",
        "google/pubsub",
        "google/spanner",
        "google/protobuf",
    ];
    check(
        &folders.map(|folder| read_all(&includes, folder)).concat(),
        &includes,
        2,
    );
}

#[test]
#[ignore = "needs protoc and Envoy's API"]
fn of_envoy() {
    let includes = trees::envoy_includes();
    check(&read_all(&includes, "envoy/type"), &includes, 1);
}
