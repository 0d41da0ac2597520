//! Generated structs on random messages, the wire cases and the corpus.

use std::path::PathBuf;
use std::{env, fs};

use prost::Message;
use prost_reflect::DescriptorPool;
use wireview::frame::{Frames, Framing};
use wireview_test_support::cases::{self, Verdict};

use crate::schemas::SCHEMAS;
use crate::{AcceptedBy, Compare, random};

fn find(schema: &str, message: &str) -> Compare {
    let found = SCHEMAS.iter().find(|found| found.name == schema);
    let messages = found
        .unwrap_or_else(|| panic!("no schema {schema}"))
        .messages;
    messages.iter().find(|found| found.0 == message).unwrap().1
}

#[test]
fn random_messages_of_every_type_and_their_merges_agree() {
    let mut rng = fastrand::Rng::with_seed(1);
    for schema in SCHEMAS {
        let pool = DescriptorPool::decode(schema.set).unwrap();
        assert!(!schema.messages.is_empty());
        for (name, compare) in schema.messages {
            let descriptor = pool.get_message_by_name(name).unwrap();
            for _ in 0..10 {
                let [a, b] =
                    [(); 2].map(|()| random::message(&descriptor, &mut rng).encode_to_vec());
                assert_eq!(compare(&a), AcceptedBy::Both, "{name} {a:02x?}");
                let merged = [a, b].concat();
                assert_eq!(compare(&merged), AcceptedBy::Both, "{name} {merged:02x?}");
            }
        }
    }
}

#[test]
fn wire_cases_get_googles_verdict_and_prosts_values() {
    let mut compared = 0;
    for case in cases::all() {
        let accepted = find("wire", &case.message)(&case.bytes);
        let by_view = matches!(accepted, AcceptedBy::Both | AcceptedBy::View);
        match case.verdict {
            // Google lets a proto2 string be any bytes. Neither prost nor a view does.
            _ if case.name.starts_with("utf8_bad_proto2") => {
                assert_eq!(accepted, AcceptedBy::Neither, "{}", case.name);
            }
            Verdict::Accept => assert!(by_view, "{}", case.name),
            Verdict::Reject => assert!(!by_view, "{}", case.name),
            Verdict::Either => {}
        }
        compared += usize::from(accepted == AcceptedBy::Both);
    }
    assert!(compared > 50, "{compared}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_payloads_agree() {
    let corpus = PathBuf::from(env::var_os("WIREVIEW_CORPUS").expect("WIREVIEW_CORPUS is unset"));
    let manifest = fs::read_to_string(corpus.join("MANIFEST.tsv")).unwrap();
    let mut compared = 0;
    for row in manifest.lines().skip(1) {
        let row: Vec<_> = row.split('\t').collect();
        let bytes = fs::read(corpus.join(row[0])).unwrap();
        let messages = if row[0].ends_with(".delimited") {
            let frames = Frames::new(&bytes, Framing::Delimited);
            frames
                .map(|frame| frame.unwrap().message().unwrap())
                .collect()
        } else {
            vec![&bytes[..]]
        };
        for message in messages {
            assert_eq!(
                find(row[1], row[3])(message),
                AcceptedBy::Both,
                "{}",
                row[0]
            );
            compared += 1;
        }
    }
    assert!(compared > manifest.lines().count());
}
