//! Checking the extensions of generated types. `tests/crates/differential` holds the same check to
//! Google's parser on random schemas.

use wireview::{ErrorKind, Limits, Message, View, validate_with_extensions};
use wireview_test_support::allocations;
use wireview_test_support::cases::unhex;

use crate::{borrowed, owned};

/// Why the extensions of a `Survey` are refused. `validate` must pass.
fn fault<Survey: Message>(hex: &str) -> Option<ErrorKind> {
    let bytes = unhex(&hex.replace(' ', ""));
    let view = Survey::View::parse(&bytes).unwrap();
    view.validate().unwrap();
    let (outcome, count) = allocations(|| validate_with_extensions(view));
    assert_eq!(count, 0);
    outcome.err().map(|error| error.kind())
}

#[test]
fn extensions_are_checked_wherever_they_are_declared_and_occur() {
    for (hex, expected) in [
        // `weights`, a packed run: whole, and cut short.
        ("a206 01 01", None),
        ("a206 01 80", Some(ErrorKind::Truncated)),
        // `by` in the group `Audit`.
        ("ab06 0a01ff ac06", Some(ErrorKind::InvalidUtf8)),
        // `plugin`, which another scope declares.
        ("c23e 01 08", Some(ErrorKind::Truncated)),
        // `weights` in `header_info.author[0].earlier`.
        ("0b 0a00 13 0a04 a2060101 14 0c", None),
        ("0b 0a00 13 0a04 a2060180 14 0c", Some(ErrorKind::Truncated)),
        // A number in the range that no extension has.
        ("b206 01 80", None),
    ] {
        assert_eq!(
            fault::<owned::groups_extensions::groups_extensions::Survey>(hex),
            expected,
            "{hex}"
        );
        assert_eq!(
            fault::<borrowed::groups_extensions::groups_extensions::Survey>(hex),
            expected,
            "{hex}"
        );
    }
}

#[derive(View)]
#[wire(extended_by = More<'a>)]
struct Base<'a> {
    #[wire(1)]
    inner: Option<&'a Base<'a>>,
}

#[derive(View)]
struct More<'a> {
    #[wire(2)]
    base: Option<&'a Base<'a>>,
    #[wire(3)]
    pair: Option<Pair>,
}

#[derive(View)]
struct Pair {
    #[wire(1, required)]
    left: u32,
    #[wire(2, required)]
    right: u32,
}

#[test]
fn required_fields_of_an_extension_count_after_merging() {
    let missing = Some(ErrorKind::MissingRequired);
    assert_eq!(fault::<Base>("1a020801"), missing);
    assert_eq!(fault::<Base>("1a020801 1a021001"), None);
    // The message that holds the extension is split, and is itself an extension or not.
    for tag in ["0a", "12"] {
        assert_eq!(
            fault::<Base>(&format!("{tag}04 1a020801 {tag}04 1a021001")),
            None
        );
        assert_eq!(
            fault::<Base>(&format!("{tag}04 1a020801 {tag}04 1a020801")),
            missing
        );
    }
}

#[test]
fn the_error_names_the_extension_and_its_byte() {
    let bytes = b"\x0a\x03\x1a\x01\x08";
    let error = validate_with_extensions(BaseView::parse(bytes).unwrap()).unwrap_err();
    assert!(error.to_string().contains("Pair.left"), "{error}");
    assert!((4..=5).contains(&error.offset()), "{error}");
    assert!(
        wireview::error_path::<Base>(bytes, error)
            .to_string()
            .starts_with("inner")
    );
}

#[test]
fn extensions_count_towards_the_depth_limit() {
    let check = |bytes| {
        let view = BaseView::parse_with(bytes, Limits::new().with_max_depth(1))?;
        validate_with_extensions(view)
    };
    assert_eq!(check(b"\x12\x00"), Ok(()));
    assert_eq!(
        check(b"\x12\x02\x12\x00").unwrap_err().kind(),
        ErrorKind::TooDeep
    );
}
