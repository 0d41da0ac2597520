//! Owned messages.

use std::collections::HashMap;

use wireview::bytes::Bytes;
use wireview::{Decode, Encode, ErrorKind, View};
use wireview_test_oracle::shapes::{Either, Lists, Strict, Tree, TreeView};
use wireview_test_oracle::write::{len, number, tag, varint};
use wireview_test_support::cases::unhex;
use wireview_test_support::peak_bytes;

#[test]
fn merge_asks_required_fields_only_of_new_messages() {
    let old = Strict::decode(&unhex("0801 12020802 2a020803 2206 0801 12020804")).unwrap();
    for (hex, is_accepted) in [
        ("", true),
        ("1200", true),
        ("2a00", true),
        ("1202 1200", false),
        ("1202 1200 1204 12020805", true),
        ("1a00", false),
        ("3001 2a00", false),
        ("2a00 3001", true),
        ("2204 0801 1200", false),
        ("3a00", false),
    ] {
        let outcome = old.clone().merge(&unhex(hex)).map_err(|error| error.kind());
        assert_eq!(
            outcome,
            if is_accepted {
                Ok(())
            } else {
                Err(ErrorKind::MissingRequired)
            },
            "{hex}"
        );
    }
}

#[test]
fn what_is_replaced_needs_no_required_fields() {
    let strict = Strict::decode(&unhex("0801 2a00 3001 2202 1200 2204 12020807")).unwrap();
    assert_eq!(
        (strict.either, strict.by_key[&0].id),
        (Some(Either::Flag(true)), 7)
    );
}

#[test]
fn decoding_starts_from_zeros_whatever_default_says() {
    #[derive(Decode)]
    struct Config {
        #[wire(1)]
        retries: u32,
    }
    impl Default for Config {
        fn default() -> Self {
            Self { retries: 3 }
        }
    }
    assert_eq!(Config::decode(b"").unwrap().retries, 0);
}

#[test]
fn decode_shared_shares_bytes_wherever_they_lie() {
    #[derive(Decode)]
    enum Member {
        #[wire(4)]
        Blob(Bytes),
    }
    #[derive(Decode)]
    struct Blobs {
        #[wire(1)]
        bare: Bytes,
        #[wire(2)]
        list: Vec<Bytes>,
        #[wire(3)]
        map: HashMap<u32, Bytes>,
        #[wire(oneof)]
        member: Option<Member>,
        #[wire(5)]
        inner: Option<Box<Blobs>>,
    }
    let input = Bytes::from(unhex("0a0161 120162 1a03120163 220164 2a030a0165"));
    for (blobs, shares) in [
        (Blobs::decode_shared(&input).unwrap(), true),
        (Blobs::decode(&input).unwrap(), false),
    ] {
        let Member::Blob(member) = blobs.member.unwrap();
        let parts = [
            &blobs.bare,
            &blobs.list[0],
            &blobs.map[&0],
            &member,
            &blobs.inner.unwrap().bare,
        ];
        assert_eq!(parts.map(|part| part[0]), *b"abcde");
        assert_eq!(
            parts.map(|part| input.as_ptr_range().contains(&part.as_ptr())),
            [shares; 5]
        );
    }
}

#[test]
fn a_claimed_length_sizes_no_allocation() {
    for field in 1..=16 {
        let claim = [tag(field, 2), varint((1 << 31) - 1), vec![8; 40]].concat();
        for input in [len(1, &claim), claim] {
            let (refused, peak) =
                peak_bytes(|| Tree::decode(&input).is_err() && Lists::decode(&input).is_err());
            assert!(refused && peak < 8192, "field {field} took {peak} bytes");
        }
    }
}

#[test]
fn a_split_view_converts_to_the_merge_of_its_fragments() {
    let input = [
        len(1, &number(4, 0, 1)),
        len(2, &number(4, 0, 9)),
        len(1, &number(4, 0, 2)),
    ]
    .concat();
    let left = TreeView::parse(&input).unwrap().left().unwrap().unwrap();
    assert_eq!(Tree::try_from(left).unwrap().nums, [1, 2]);
}

#[test]
fn extensions_live_in_the_unknown_fields() {
    #[derive(Encode, Decode)]
    #[wire(extends = "shapes.Tree")]
    struct Extension {
        #[wire(99)]
        marks: Vec<u32>,
    }
    let mut tree = Tree::decode(&unhex("9806 01 2007")).unwrap();
    tree.unknown_fields
        .append(&Extension { marks: vec![2] })
        .unwrap();
    assert_eq!(
        Extension::decode(tree.unknown_fields.as_bytes())
            .unwrap()
            .marks,
        [1, 2]
    );
    assert_eq!(tree.encode_to_vec(), Ok(unhex("220107 980601 9a060102")));
    tree.unknown_fields.clear();
    assert!(tree.unknown_fields.is_empty());
}

#[test]
fn a_buf_decodes_wherever_its_chunks_end() {
    use wireview::bytes::Buf;
    use wireview::well_known::StringValue;

    let expected = StringValue::from("x".repeat(200));
    let framed = [b"\xcb\x01\x0a\xc8\x01", expected.value.as_bytes(), b"rest"].concat();
    let message = &framed[2..205];
    for cut in 0..=message.len() {
        let chain = |bytes: &[u8]| {
            std::io::Cursor::new(bytes[..cut].to_vec())
                .chain(std::io::Cursor::new(bytes[cut..].to_vec()))
        };
        assert_eq!(
            StringValue::decode_buf(chain(message)).as_ref(),
            Ok(&expected)
        );
        let mut input = chain(&framed);
        assert_eq!(
            StringValue::decode_length_delimited(&mut input).as_ref(),
            Ok(&expected)
        );
        assert_eq!(input.copy_to_bytes(input.remaining()), "rest");

        let error = StringValue::decode_length_delimited(&framed[..cut]).unwrap_err();
        assert_eq!(error.kind(), wireview::ErrorKind::Truncated);
    }
    let kind = |input: &[u8]| {
        StringValue::decode_length_delimited(input)
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(b"\x80\x80\x80\x80\x08"), wireview::ErrorKind::TooLarge);
    assert_eq!(kind(&[0x80; 11]), wireview::ErrorKind::InvalidVarint);
}
