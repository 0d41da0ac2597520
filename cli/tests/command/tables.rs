//! Tables, many inputs, and long messages. `python/tests/test_command.py` has other programs read these files.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Outcome, command, feed, field, gzip, repository};

/// A folder in which the command runs.
struct Shop(tempfile::TempDir);

impl Shop {
    fn new() -> Self {
        let shop = Self(tempfile::tempdir().unwrap());
        fs::copy(
            repository().join("tests/cases/tables.proto"),
            shop.path("shop.proto"),
        )
        .unwrap();
        shop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// In `args`, `~` stands for a space within one of them.
    fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        let args = args.split(' ').map(|arg| arg.replace('~', " "));
        feed(
            command("")
                .args(args)
                .args(["-p", "shop.proto"])
                .current_dir(&self.0),
            input,
        )
    }

    fn run(&self, args: &str) -> Outcome {
        self.feed(args, "")
    }

    /// The rows of a table as messages of the type `message`, in JSON.
    fn rows(&self, table: &str, message: &str) -> Vec<Value> {
        let stream = self.run(&format!("encode {table} --delimited -m {message}"));
        let printed = self.feed(&format!("decode --delimited -m {message}"), stream.bytes());
        printed
            .text()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

fn frame(message: &[u8]) -> Vec<u8> {
    field(0, message).split_off(1)
}

/// An `Order` or an `Item` with only a string in the field with this tag.
fn numbered(tag: u8, number: usize) -> Vec<u8> {
    field(tag, format!("{number:0>200}").as_bytes())
}

#[test]
fn a_table_gives_back_its_messages() {
    let (shop, order) = (
        Shop::new(),
        json!({
            "id": "18446744073709551615", "customer": {"tags": ["a"]}, "items": [{"sku": "tea"}, {}], "state": "PAID", "rating": 0,
            "scores": {"a": 1}, "voucher": "0", "due": "2024-01-31T12:00:00.000000001Z", "wait": "-1.500s", "limit": 0,
            "details": {"a": [null]}, "gift": {}, "parent": {"id": "1"}, "weights": [0.5], "token": "AP8=",
        }),
    );
    shop.put(
        "in.pb",
        shop.feed("encode --delimited -m Order", format!("{order}\n{{}}\n"))
            .bytes(),
    );
    for name in ["x.parquet", "x.arrow", "X.FEATHER"] {
        shop.run(&format!("decode in.pb --delimited -m Order -o {name}"))
            .ends(0, &[]);
        assert_eq!(shop.rows(name, "Order"), [order.clone(), json!({})]);
        let piped = shop.feed(
            "encode --delimited -m Order",
            gzip(&fs::read(shop.path(name)).unwrap()),
        );
        assert_eq!(piped.bytes(), fs::read(shop.path("in.pb")).unwrap());
        shop.run(&format!("encode {name} -m Order"))
            .ends(1, &["more than one row", "--delimited"]);
        shop.run(&format!("encode {name} --delimited -m Customer"))
            .ends(1, &["the column \"id\"", "--ignore-unknown"]);
        shop.run(&format!("decode {name} -m Order"))
            .ends(1, &["looks like a table"]);
    }
}

#[test]
fn a_damaged_table_is_an_error() {
    let shop = Shop::new();
    for name in ["x.parquet", "x.arrow"] {
        shop.feed(
            &format!("decode -m Customer -o {name}"),
            field(0x12, b"tag"),
        )
        .ends(0, &[]);
        let whole = fs::read(shop.path(name)).unwrap();
        shop.feed("encode -m Customer", &whole[..whole.len() - 1])
            .ends(1, &["cannot read the table"]);
        for at in (8..whole.len()).step_by(13) {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x55;
            let outcome = shop.feed("encode -m Customer", damaged);
            assert!(
                outcome.status < 2 && !outcome.stderr.contains("panicked"),
                "{at}: {outcome:?}"
            );
        }
    }
}

#[test]
fn files_are_read_in_turn_and_can_be_counted_or_cut_short() {
    let shop = Shop::new();
    shop.put("a.pb", b"\x02\x08\x01\x02\x08\x02");
    shop.put("b.pb.gz", gzip(b"\x02\x08\x03\x01\x08"));
    let decode =
        |flags: &str| shop.run(&format!("decode a.pb b.pb.gz --delimited -m Order {flags}"));
    assert_eq!(
        decode("--limit 3").text(),
        "{\"id\":\"1\"}\n{\"id\":\"2\"}\n{\"id\":\"3\"}\n"
    );
    assert_eq!(decode("--limit 0").text(), "");
    assert_eq!(decode("--limit 2 --count --where id>1").text(), "2\n");
    assert!(
        decode("--count")
            .ends(
                1,
                &["error: b.pb.gz: frame 1 (payload at byte 4 of the stream): "]
            )
            .stdout
            .is_empty()
    );
    assert_eq!(
        decode("--count --keep-going").ends(1, &["1 fault"]).lines(),
        ["3"]
    );
    assert_eq!(
        decode("--text --limit 3").lines()[4],
        "# frame 0 (payload at byte 1 of the stream), in b.pb.gz"
    );
    decode("--limit 3 -o x.parquet").ends(0, &[]);
    assert_eq!(shop.rows("x.parquet", "Order").len(), 3);

    // A file that is cut short does not end the others.
    shop.put("a.pb", b"\x02\x08\x01\x05\x08");
    decode("--keep-going -o y.arrow").ends(1, &["error: a.pb: ", "error: b.pb.gz: ", "2 faults"]);
    assert_eq!(
        shop.rows("y.arrow", "Order"),
        [json!({"id": "1"}), json!({"id": "3"})]
    );
}

#[test]
fn a_fault_leaves_no_table_and_says_where_it_is() {
    let shop = Shop::new();
    let late = field(0x1a, &field(0x22, b"\x08\xff\x82\xd1\xff\xaf\x07"));
    shop.put(
        "in.pb",
        [frame(b"\x08\x01\xf8\x07\x01"), frame(&late)].concat(),
    );
    shop.put("old.parquet", "old");
    let place = "in.pb: frame 1 (payload at byte 7 of the stream): ";
    for name in ["old.parquet", "new.parquet"] {
        let outcome = shop.run(&format!("decode in.pb --delimited -m Order -o {name}"));
        outcome.ends(
            1,
            &[place, "in items[0].packed_at at byte 3", "--time-unit"],
        );
    }
    assert!(
        !shop.path("new.parquet").exists() && fs::read(shop.path("old.parquet")).unwrap() == b"old"
    );

    let outcome = shop.run("decode in.pb --delimited -m Order --time-unit us -o new.parquet");
    outcome.ends(
        0,
        &[
            "warning: in.pb: frame 0",
            "unknown field 127",
            "the table leaves out",
        ],
    );
    assert_eq!(
        shop.rows("new.parquet", "Order")[1],
        json!({"items": [{"packedAt": "9999-12-31T23:59:59Z"}]})
    );

    shop.run("decode in.pb -m Order -o x.arrow")
        .ends(1, &["--delimited"]);
    shop.run("decode in.pb -m Order --text -o x.arrow")
        .ends(2, &["--text does not go with a table"]);
    shop.run("decode in.pb -m Order --time-unit us")
        .ends(2, &["is for tables"]);
    shop.run("decode in.pb -m Order --unroll 99 -o x.arrow")
        .ends(2, &["levels deep", "--select"]);
    shop.run("decode in.pb -m Order -o x.parquet.gz")
        .ends(2, &["not put in gzip"]);
}

#[test]
fn json_has_paths_from_the_top_level_message_too() {
    let shop = Shop::new();
    let order = json!({"id": "7", "items": [{"sku": "tea", "id": "1"}, {"sku": "jam"}], "scores": {"b": 2, "a": 1},
        "state": "PAID", "due": "2024-01-31T12:00:00Z", "weights": [0.5, 2.5]});
    let order = shop.feed("encode -m Order", order.to_string());
    let decode = |flags: &str| {
        shop.feed(
            &format!("decode -m Order --each items {flags}"),
            order.bytes(),
        )
    };
    assert_eq!(
        decode("--select sku,.id").lines(),
        [r#"{"sku":"tea","id":"7"}"#, r#"{"sku":"jam","id":"7"}"#]
    );
    assert_eq!(
        decode("--where .id=7~AND~sku=tea --select .state,.due,.scores,.weights[1],.customer.name,.attributes.key --defaults").json(),
        json!({"state": "PAID", "due": "2024-01-31T12:00:00Z", "scores": {"a": 1, "b": 2}, "weights[1]": 2.5, "attributes.key": []})
    );
    assert_eq!(
        decode("--select *,.id~AS~order --limit 1").json(),
        json!({"sku": "tea", "id": "1", "order": "7"})
    );
    assert_eq!(
        decode("--where .id=8~OR~.items.sku=jam --count").text(),
        "1\n"
    );
    decode("--select id,.id").ends(2, &["two values would be named \"id\"", "AS"]);
    decode("--select .id --text").ends(2, &["text format has no place"]);
}

#[test]
fn a_long_stream_keeps_its_order_in_a_table() {
    let (shop, stream) = (
        Shop::new(),
        Vec::from_iter((0..40_000).flat_map(|nth| frame(&numbered(0x0a, nth)))),
    );
    shop.feed("decode --delimited -m Item -o x.arrow", &stream)
        .ends(0, &[]);
    assert!(shop.run("encode x.arrow --delimited -m Item").bytes() == stream);
    let place = format!(
        "frame 40000 (payload at byte {} of the stream)",
        stream.len() + 1
    );
    shop.feed(
        "decode --delimited -m Item -o x.arrow",
        [&stream[..], b"\x01\x0a"].concat(),
    )
    .ends(1, &[&place]);
}

#[test]
fn a_long_message_is_read_in_pieces_with_the_results_of_the_whole() {
    const COUNT: usize = 30_000;
    let (shop, order) = (Shop::new(), |nth| field(0x12, &numbered(0x3a, nth)));
    let list = Vec::from_iter((0..COUNT).flat_map(order));
    // The name and the keeper lie on both sides of the list, and merge.
    let keeper = |tag: &[u8]| field(0x1a, &field(0x12, tag));
    shop.put(
        "day.pb",
        [
            field(0x0a, b"old"),
            keeper(b"a"),
            list.clone(),
            field(0x0a, b"new"),
            keeper(b"b"),
        ]
        .concat(),
    );
    let printed = shop.run("decode day.pb -m Day --each orders --select card,.name,.keeper.tags");
    let line = |nth| format!(r#"{{"card":"{nth:0>200}","name":"new","keeper.tags":["a","b"]}}"#);
    assert!(printed.text().lines().eq((0..COUNT).map(line)));

    // The cap on compressed input is on one element, unless the user sets it.
    let count = |flags: &str| {
        shop.feed(
            &format!("decode -m Day --each orders --count{flags}"),
            gzip(&list),
        )
    };
    assert_eq!(count("").text(), "30000\n");
    count(" --max-decompressed 5MB").ends(1, &["grows beyond"]);

    let at = |offset| format!("in orders[{COUNT}].card at byte {}", list.len() + offset);
    shop.put(
        "day.pb",
        [
            list.clone(),
            field(0x12, &field(0x3a, b"\xff")),
            field(0x12, b"\xf8\x07\x01"),
        ]
        .concat(),
    );
    for flags in ["", " -o x.arrow", " --count", " --text"] {
        shop.run(&format!("decode day.pb -m Day --each orders{flags}"))
            .ends(1, &["invalid UTF-8", &at(4)]);
    }
    let outcome = shop.run("decode day.pb -m Day --each orders --keep-going -o x.parquet");
    outcome.ends(
        1,
        &[
            &at(4),
            &format!("in orders[{}] at byte {}", COUNT + 1, list.len() + 7),
            "1 fault",
        ],
    );
    assert_eq!(shop.rows("x.parquet", "Order").len(), COUNT + 1);

    let cut = shop.feed(
        "decode -m Day --each orders --count",
        [&list[..], b"\x12\x09\x08"].concat(),
    );
    cut.ends(
        1,
        &[&format!("in orders[{COUNT}] at byte {}", list.len() + 1)],
    );
}

#[test]
fn a_fault_beside_a_long_list_has_its_own_offset() {
    let (shop, list) = (Shop::new(), field(0x12, &numbered(0x3a, 0)).repeat(30_000));
    shop.put(
        "day.pb",
        [&list[..], &field(0x1a, &field(0x0a, b"\xff"))].concat(),
    );
    for flags in [
        "--select .keeper",
        "--select .keeper -o x.arrow",
        "--where .keeper.name=a",
    ] {
        let at = format!("in keeper.name at byte {}", list.len() + 4);
        shop.run(&format!("decode day.pb -m Day --each orders {flags}"))
            .ends(1, &[&at]);
    }
}

#[test]
fn a_short_message_that_is_cut_keeps_its_whole_records() {
    let (shop, day) = (
        Shop::new(),
        b"\x12\x02\x08\x01\x12\x02\x08\x02\x12\x05\x08\x03",
    );
    let decode = |flags: &str| {
        shop.feed(
            &format!("decode -m Day --each orders --keep-going {flags}"),
            day,
        )
    };
    assert_eq!(
        decode("--count").ends(1, &["orders[2]", "1 fault"]).lines(),
        ["2"]
    );
    decode("-o x.arrow").ends(1, &["1 fault"]);
    assert_eq!(
        shop.rows("x.arrow", "Order"),
        [json!({"id": "1"}), json!({"id": "2"})]
    );
}
