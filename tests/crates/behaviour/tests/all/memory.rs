//! The limit on what decoding allocates, against a counting allocator.

use std::collections::HashMap;

use wireview::ErrorKind::TooMuchMemory;
use wireview::{Decode, Limits, UnknownFields, View, error_path};
use wireview_test_oracle::shapes::{Strict, Tree};
use wireview_test_oracle::write::{group, len, number};
use wireview_test_support::peak_bytes;

#[derive(View, Decode)]
struct Others {
    #[wire(1)]
    by_number: HashMap<u32, String>,
    #[wire(2)]
    by_name: HashMap<String, Large>,
    #[wire(3)]
    holders: Vec<Holder>,
    #[wire(4)]
    large: Vec<Large>,
    #[wire(unknown)]
    unknown: UnknownFields,
}

/// It takes more than 256 bytes for each of the two that an empty one has on the wire.
#[derive(View, Decode)]
#[rustfmt::skip]
struct Large {
    #[wire(1)] a: Option<Tree>,
    #[wire(2)] b: Option<Tree>,
    #[wire(3)] c: Option<Tree>,
}

#[derive(View, Decode)]
struct Holder {
    #[wire(1, required)]
    large: Box<Large>,
}

fn many(one: impl Fn(u64) -> Vec<u8>) -> Vec<u8> {
    (0..3000).flat_map(one).collect()
}

/// Each limit either holds or is refused, and one a few times the real need is enough.
fn check<M: Decode + wireview::Message>(input: &[u8], path: &str) {
    let decode = |limit| {
        peak_bytes(|| M::decode_with(input, Limits::new().with_max_memory(limit)).map(drop))
    };
    let (outcome, needed) = decode(usize::MAX);
    assert_eq!(
        (outcome, decode(3 * needed as usize).0),
        (Ok(()), Ok(())),
        "{path}"
    );
    for limit in [needed / 100, needed / 7, needed / 2] {
        let (outcome, peak) = decode(limit as usize);
        let error = outcome.expect_err(path);
        assert_eq!(error.kind(), TooMuchMemory);
        // Growing a `Vec` holds its old memory and its new for a moment.
        assert!(peak <= limit + limit / 2, "{path}: {peak} of {limit}");
        let found = error_path::<M>(input, error).to_string();
        assert!(found.starts_with(path), "{found} is not in {path}");
    }
}

#[test]
fn every_kind_of_allocation_counts() {
    let key = |n: u64| len(1, n.to_string().as_bytes());
    for (input, path) in [
        (many(|_| len(10, b"")), "kids"),
        (many(|_| [len(10, b""), number(300, 0, 1)].concat()), "kids"),
        (many(|_| group(2050, &len(1, b""))), "knot"),
        (many(|_| len(10, &len(7, &len(1, b"")))), "kids"),
        (many(|_| len(5, b"")), "words"),
        (many(|_| len(5, &[b'a'; 100])), "words"),
        (len(15, &[0; 9000]), "blob"),
        (len(4, &[1; 9000]), "nums"),
        (many(|_| len(4, &[1; 3])), "nums"),
        (many(|n| number(4, 0, n)), "nums"),
        (len(16, &[1; 9000]), "stamps"),
        (len(6, &[7; 9000]), "tones"),
        (many(|n| len(11, &key(n))), "named"),
        (many(|n| number(99, 0, n)), "99"),
    ] {
        check::<Tree>(&input, path);
    }
    check::<Others>(&many(|n| len(1, &number(1, 0, n))), "by_number");
    check::<Others>(&many(|n| len(2, &key(n))), "by_name");
    check::<Others>(&many(|_| len(3, &len(1, b""))), "holders");
}

#[test]
fn by_default_64_mib_and_256_bytes_for_each_byte_may_be_allocated() {
    let most = (64 << 20) / (size_of::<Large>() - 256 * 2);
    assert_eq!(
        Others::decode(&len(4, b"").repeat(most))
            .unwrap()
            .large
            .len(),
        most
    );

    let input = len(4, b"").repeat(most + 1);
    let (error, peak) = peak_bytes(|| Others::decode(&input).err().unwrap());
    assert_eq!((error.kind(), peak), (TooMuchMemory, 0));
    assert_eq!(
        Others::try_from(OthersView::parse(&input).unwrap()).err(),
        Some(error)
    );
}

#[test]
fn merging_has_the_limit_too_and_malformed_input_is_named_as_such() {
    let (limits, input) = (Limits::new().with_max_memory(100), len(5, &[b'a'; 101]));
    assert_eq!(
        Tree::default()
            .merge_with(&input, limits)
            .unwrap_err()
            .kind(),
        TooMuchMemory
    );
    let cut = [&input[..], b"\x20"].concat();
    assert_eq!(
        Tree::decode_with(&cut, limits).unwrap_err().kind(),
        wireview::ErrorKind::Truncated
    );
}

#[test]
fn what_the_decoder_notes_for_itself_counts_too() {
    let (limits, id) = (Limits::new().with_max_memory(4096), number(1, 0, 1));
    let input = [id.clone(), len(2, b"").repeat(100_000), len(2, &id)].concat();
    let mut decoded = Strict::decode(&input).unwrap();
    for (outcome, peak) in [
        peak_bytes(|| Strict::decode_with(&input, limits).map(drop)),
        peak_bytes(|| decoded.merge_with(&input, limits)),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), TooMuchMemory);
        assert!(peak <= 8192, "{peak}");
    }
}
