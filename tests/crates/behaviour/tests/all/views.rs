//! What views offer besides the values of their fields.

use wireview::raw::Value;
use wireview::{ErrorKind, Map, Open, Repeated, View, reparse};
use wireview_test_oracle::shapes::{ChoiceView, ListsView, StrictView, Tone, TreeView};
use wireview_test_support::cases::unhex;
use wireview_test_support::{cases2, cases3, visit};

#[test]
fn views_are_covariant_copy_send_and_sync() {
    type All<'a> = (
        TreeView<'a>,
        ChoiceView<'a>,
        Repeated<'a, TreeView<'a>>,
        Map<'a, &'a str, Tone>,
    );
    fn shorten<'a>(all: All<'static>, _: &'a ()) -> All<'a> {
        all
    }
    let view = TreeView::parse(b"\x40\x01").unwrap();
    let all = shorten(
        (
            view,
            view.choice().unwrap().unwrap(),
            view.kids(),
            view.named(),
        ),
        &(),
    );
    let shared = &all;
    let copy = std::thread::scope(|scope| scope.spawn(move || *shared).join().unwrap());
    assert!(matches!(
        (all.1, copy.1),
        (ChoiceView::Tone(Tone::Sharp), ChoiceView::Tone(Tone::Sharp))
    ));
}

#[test]
fn a_string_borrows_from_the_buffer_and_outlives_its_view() {
    let input = unhex("0a04 6202 6869");
    let text = ListsView::parse(&input)
        .unwrap()
        .inner()
        .unwrap()
        .unwrap()
        .text();
    assert_eq!(
        text.unwrap().unwrap().as_bytes().as_ptr_range(),
        input[4..].as_ptr_range()
    );
}

#[test]
fn the_default_view_is_the_empty_message() {
    assert_eq!(
        visit(cases3::AllView::default()),
        visit(cases3::AllView::parse(b"").unwrap())
    );
    assert_eq!(TreeView::default().as_bytes(), Some(&b""[..]));
    assert_eq!(TreeView::default().validate(), Ok(()));
    assert_eq!(
        StrictView::default().validate().unwrap_err().kind(),
        ErrorKind::MissingRequired
    );
}

#[test]
fn defaults_fill_in_only_for_absent_fields() {
    let all = |view: cases2::DefaultsView<'static>| {
        let numbers = (
            view.d_int32_or_default(),
            view.d_uint64_or_default(),
            view.d_double_or_default(),
        );
        let others = (
            view.d_string_or_default(),
            view.d_bytes_or_default(),
            view.d_enum_or_default(),
        );
        (numbers, view.d_bool_or_default(), others)
    };
    let expected = (
        (-7, u64::MAX, f64::NEG_INFINITY),
        true,
        (Ok("café"), &b"\0\xff"[..], cases2::Color::Blue),
    );
    assert_eq!(all(cases2::DefaultsView::default()), expected);
    let zeros = b"\x08\0\x10\0\x19\0\0\0\0\0\0\0\0\x20\0\x2a\0\x32\0\x38\0";
    let expected = ((0, 0, 0.0), false, (Ok(""), &b""[..], cases2::Color::None));
    assert_eq!(all(cases2::DefaultsView::parse(zeros).unwrap()), expected);
    assert!(
        cases2::DefaultsView::parse(b"\x2a\x01\xff")
            .unwrap()
            .d_string_or_default()
            .is_err()
    );
}

#[test]
fn an_open_enum_keeps_its_number() {
    let read = |input| cases3::AllView::parse(input).unwrap().f_enum();
    assert_eq!(read(b"\x80\x01\x05"), Open::Known(cases3::Color::Blue));
    assert_eq!(read(b"\x80\x01\x07"), Open::Unknown(7));
}

#[test]
fn a_fault_stays_with_its_field_or_element() {
    let input = unhex("2a0161 2a01ff 2a0162 5201 80 5200 2007");
    let view = TreeView::parse(&input).unwrap();
    assert!(
        view.words()
            .iter()
            .map(Result::ok)
            .eq([Some("a"), None, Some("b")])
    );
    assert!(view.kids().iter().map(|kid| kid.is_ok()).eq([false, true]));
    assert!(view.nums().unwrap().iter().eq([7]));
}

#[test]
fn get_gives_the_last_entry_and_hides_no_fault() {
    let input = unhex("5a05 0a0161 1001  5a03 0a0162  5a06 0a0161 10ac02  5a05 0a0161 1007");
    let named = TreeView::parse(&input).unwrap().named();
    assert_eq!(
        ["a", "b", "c"].map(|key| named.get(key).unwrap()),
        [Some(Tone::High), Some(Tone::Plain), None]
    );
    assert_eq!(named.len(), 3);
    let input = unhex("5a05 0a0161 1001  5a03 0a01ff");
    assert_eq!(
        TreeView::parse(&input)
            .unwrap()
            .named()
            .get("a")
            .unwrap_err()
            .kind(),
        ErrorKind::InvalidUtf8
    );
}

#[test]
fn lists_are_read_by_position_across_runs_and_fragments() {
    let input =
        unhex("0a0e 2a0161 3203 070100 938001 948001  2a0178  0a0b 2a01ff 3007 30ac02 2a0163");
    let left = TreeView::parse(&input).unwrap().left().unwrap().unwrap();
    let (words, tones) = (left.words().indexed(), left.tones().unwrap().indexed());
    assert_eq!(
        [2, 0, 1, 3].map(|at| words.get(at).map(Result::ok)),
        [Some(Some("c")), Some(Some("a")), Some(None), None]
    );
    assert_eq!(
        [2, 0, 1, 3].map(|at| tones.get(at)),
        [Some(Tone::High), Some(Tone::Sharp), Some(Tone::Plain), None]
    );
    assert!(left.knot().indexed().get(0).unwrap().is_ok());
    assert_eq!(left.words().index_in(&mut [0; 3]).unwrap().len(), 3);
    assert_eq!(
        left.words().index_in(&mut [0; 2]).unwrap_err().kind(),
        ErrorKind::BufferTooSmall
    );
}

#[test]
fn one_fixed_width_run_is_a_slice() {
    let slice = |hex| {
        let input = unhex(hex);
        let items = ListsView::parse(&input)
            .unwrap()
            .sfixed32s()
            .unwrap()
            .as_slice()?;
        Some(items.iter().map(|item| item.get()).collect::<Vec<_>>())
    };
    assert_eq!(slice("4a08 01000000 ffffffff"), Some(vec![1, -1]));
    assert_eq!(slice("4d 02000000"), Some(vec![2]));
    assert_eq!(slice(""), Some(vec![]));
    assert_eq!(slice("4a04 01000000 4a04 02000000"), None);
}

#[test]
fn unknown_fields_come_in_wire_order() {
    let input = unhex("980601 0801 3203 010700 4009 2001");
    let fields = TreeView::parse(&input)
        .unwrap()
        .unknown_fields()
        .map(Result::unwrap);
    let expected = [(99, 1, 0..3), (1, 1, 3..5), (6, 7, 8..9), (8, 9, 10..12)];
    let expected = expected.map(|(number, value, range)| (number, Value::Varint(value), range));
    assert!(
        fields
            .map(|field| (field.number(), field.value(), field.range()))
            .eq(expected)
    );
}

#[test]
fn reparse_reads_a_split_message_as_another_type() {
    let input = unhex("0a02 0801 0a02 3001");
    let left = TreeView::parse(&input).unwrap().left().unwrap().unwrap();
    assert_eq!(reparse::<StrictView>(left).unwrap().id(), 1);
    assert_eq!(
        reparse::<cases2::EmptyView>(left)
            .unwrap()
            .unknown_fields()
            .count(),
        2
    );
    assert_eq!(
        reparse::<cases2::NeedsView>(left).unwrap_err().field_name(),
        Some("name")
    );
}

#[test]
fn debug_shows_values_and_faults() {
    let input = unhex("0a02 2001 0a02 2002 2a0161 2a01ff 5a05 0a0161 1001 7a01ff");
    let expected = r#"Tree { left: Tree { nums: [1, 2] }, words: ["a", Error(invalid UTF-8 in shapes.Tree.words at byte 13)], named: {"a": Sharp}, blob: b"\xff" }"#;
    assert_eq!(format!("{:?}", TreeView::parse(&input).unwrap()), expected);
}
