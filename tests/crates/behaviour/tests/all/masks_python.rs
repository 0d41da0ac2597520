//! Field masks on random messages in unusual encodings, against Google's Python package.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use wireview::mask::Mask;
use wireview::{Message, View};
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::schema::Schema;
use wireview_test_oracle::{equality, read, shapes};
use wireview_test_support::{cases2, cases3};

use crate::masks::examples;

fn ask(name: &str, questions: &[Value]) -> Vec<Value> {
    let program = |variable| {
        let mut command = Command::new(env::var(variable).expect(variable));
        command.current_dir(env!("CARGO_MANIFEST_DIR"));
        command
    };
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [set, lines] = ["binpb", "jsonl"].map(|end| scratch.join(format!("masks-{name}.{end}")));
    let compiled = program("PROTOC")
        .args(["-I../oracle", "-I../../cases/wire"])
        .args(["shapes.proto", "cases2.proto", "cases3.proto", "-o"])
        .arg(&set)
        .status();
    assert!(compiled.unwrap().success());
    let text = Vec::from_iter(questions.iter().map(Value::to_string)).join("\n");
    fs::write(&lines, text).unwrap();
    let output = program("WIREVIEW_PYTHON")
        .arg("masks.py")
        .args([set, lines])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    answers.map(Result::unwrap).collect()
}

fn bytes(list: &Value) -> Vec<u8> {
    serde_json::from_value(list.clone()).unwrap()
}

fn meaning(name: &str, bytes: &[u8]) -> Vec<u8> {
    equality::normal_form(read::decode(Schema::named(name), bytes).unwrap())
}

fn agrees<M: Message>(name: &str) {
    let rounds = env::var("WIREVIEW_ROUNDS").map_or(300, |count| count.parse().unwrap());
    let pairs = (0..rounds).map(|seed| {
        let mut dice = vec![0; 8192];
        fastrand::Rng::with_seed(seed).fill(&mut dice);
        let mut dice = Generator::new(&dice);
        let (first, second) = (
            dice.input(Schema::named(name)),
            dice.input(Schema::named(name)),
        );
        // Messages that have fields in common are the ones that merge.
        match seed % 3 {
            0 => [first, second],
            1 => [[&first[..], &second].concat(), second],
            _ => [first.clone(), [first, second].concat()],
        }
    });
    let is_valid = |input: &Vec<u8>| {
        M::View::parse(input)
            .and_then(|view| view.validate())
            .is_ok()
    };
    let pairs = Vec::from_iter(pairs.filter(|pair| pair.iter().all(is_valid)));
    // Python gets plain encodings. It would take a map entry that holds an unknown field for unknown
    // as a whole, where C++ and wireview keep it.
    let question = |pair: &[Vec<u8>; 2]| {
        let [old, new] = pair
            .each_ref()
            .map(|input| read::decode(Schema::named(name), input).unwrap().encode());
        json!({"type": name, "destination": old, "source": new})
    };
    let answers = ask(name, &Vec::from_iter(pairs.iter().map(question)));

    let (mut refused, mut compared) = (0, 0);
    for ([old, new], answer) in pairs.iter().zip(answers) {
        let paths: Vec<String> = serde_json::from_value(answer["paths"].clone()).unwrap();
        let first_invalid = answer["valid"]
            .as_array()
            .unwrap()
            .iter()
            .position(|valid| valid == false);
        let mask = Mask::<M>::new(&paths);
        assert_eq!(
            mask.as_ref().err().map(|error| error.index()),
            first_invalid,
            "{paths:?}"
        );
        let Ok(mask) = mask else {
            refused += 1;
            continue;
        };
        let is_same =
            |ours: &[u8], theirs: &Value| meaning(name, ours) == meaning(name, &bytes(theirs));
        // An entry that is unknown for its enum value does not come back from Python in the same bytes.
        if !is_same(old, &answer["destination"]) || !is_same(new, &answer["source"]) {
            continue;
        }
        let [old, new] = [old, new].map(|input| M::View::parse(input).unwrap());
        let check = |ours: Vec<u8>, theirs: &Value| {
            let shown = |bytes: &[u8]| format!("{:?}", M::View::parse(bytes));
            assert!(
                is_same(&ours, theirs),
                "{paths:?}\n{old:?}\n{new:?}\n{}\n{}",
                shown(&ours),
                shown(&bytes(theirs))
            );
        };
        check(mask.project(new).unwrap(), &answer["projected"]);
        for bits in 0..4 {
            let mask = mask
                .clone()
                .with_replace_messages(bits & 1 != 0)
                .with_replace_repeated(bits & 2 != 0);
            check(mask.update(old, new).unwrap(), &answer["updated"][bits]);
        }
        compared += 1;
    }
    assert!(
        refused > 0 && compared > rounds / 5,
        "{name}: {refused} refused, {compared} compared"
    );
}

#[test]
#[ignore = "needs protoc and Google's Python package"]
fn random_masks_give_googles_answers() {
    agrees::<cases3::Node>("cases3.Node");
    agrees::<cases3::All>("cases3.All");
    agrees::<cases2::All>("cases2.All");
    agrees::<shapes::Tree>("shapes.Tree");
    agrees::<shapes::Lists>("shapes.Lists");
    agrees::<shapes::Huge>("shapes.Huge");
}

#[test]
#[ignore = "needs protoc and Google's Python package"]
fn the_examples_are_googles_answers() {
    let (name, examples) = ("cases3.All", examples());
    let questions = examples.iter().map(|example| {
        let (old, new) = (&example.destination, &example.source);
        json!({"type": name, "paths": example.paths, "destination": old, "source": new})
    });
    for (example, answer) in examples
        .iter()
        .zip(ask("examples", &Vec::from_iter(questions)))
    {
        for (ours, bits) in [(&example.merged, 0), (&example.replaced, 3)] {
            let theirs = bytes(&answer["updated"][bits]);
            assert_eq!(
                meaning(name, ours),
                meaning(name, &theirs),
                "{:?}",
                example.paths
            );
        }
    }
}
