//! What a visitor is given, and when. The property tests hold its values to the naive decoder.

use fastrand::Rng;
use wireview::{Abort, ErrorKind, Limits, Result, Unread, View, Visit, error_path};
use wireview_test_oracle::agree::Subject;
use wireview_test_oracle::shapes::{ChoiceVisitor, Strict, Tone, Tree, TreeVisitor};
use wireview_test_oracle::write::{group, len, number, padded};
use wireview_test_support::cases::{self, unhex};
use wireview_test_support::{allocations, fill};

/// Notes its calls, and fails at the number 13.
#[derive(Default)]
struct Log(Vec<String>, Abort<&'static str>);

impl Log {
    fn note(&mut self, call: impl std::fmt::Debug) -> Result<()> {
        self.0.push(format!("{call:?}"));
        Ok(())
    }

    fn of(input: &[u8]) -> (String, Result<()>) {
        let mut log = Self::default();
        let outcome = Unread::<Tree>::new(input).unwrap().visit(&mut log);
        (log.0.join(" "), outcome)
    }
}

impl<'a> TreeVisitor<'a> for Log {
    fn left(&mut self, left: Unread<'a, Tree>) -> Result<()> {
        left.visit(self)
    }
    fn right(&mut self, right: Unread<'a, Tree>) -> Result<()> {
        self.note(right.view()?.last())
    }
    fn nums(&mut self, num: u64) -> Result<()> {
        self.1
            .check(if num == 13 { Err("unlucky") } else { Ok(()) })?;
        self.note(num)
    }
    fn words(&mut self, word: &'a str) -> Result<()> {
        self.note(word)
    }
    fn named(&mut self, name: &'a str, tone: Tone) -> Result<()> {
        self.note((name, tone))
    }
    fn last(&mut self, last: i64) -> Result<()> {
        self.note(last)
    }
}

impl ChoiceVisitor<'_> for Log {
    fn tone(&mut self, tone: Tone) -> Result<()> {
        self.note(tone)
    }
}

#[test]
fn methods_run_in_wire_order_and_only_for_what_is_there() {
    let input = [
        len(5, b"a"),
        len(4, b"\x01\x96\x01"),
        number(8, 0, 7), // No `Tone`, so an unknown field.
        number(8, 0, 1),
        len(11, b"\x10\x01\x0a\x01k"),
        len(11, b""),
        len(10, b"\xff"), // Dropped, and so not read.
        len(2, &number(300, 0, 5)),
        len(1, &number(4, 0, 9)),
    ];
    let calls = r#""a" 1 150 Sharp ("k", Sharp) ("", Plain) Some(5) 9"#;
    assert_eq!(Log::of(&input.concat()), (calls.into(), Ok(())));
}

#[test]
fn a_tag_may_be_padded_to_any_length() {
    for width in 1..=5 {
        let tag = |tag| padded(tag, width);
        let knot = [tag(2050 << 3 | 3), tag(2050 << 3 | 4)].concat();
        let parts = [
            tag(4 << 3),
            vec![1],
            tag(99 << 3),
            vec![2],
            tag(300 << 3),
            vec![3],
            knot,
            tag(4 << 3),
            vec![4],
        ];
        assert_eq!(Log::of(&parts.concat()), ("1 3 4".into(), Ok(())));
        assert_eq!(fill::<Tree>(&parts.concat()).unwrap().knot.len(), 1);
    }
}

#[test]
fn a_second_value_ends_the_visit_and_the_error_says_what_to_do() {
    for (input, field, offset, path) in [
        (number(300, 0, 1).repeat(2), "last", 3, "last"),
        (len(1, b"").repeat(2), "left", 2, "left"),
        (group(3, b"").repeat(2), "limb", 2, "limb"),
        ([number(8, 0, 1), len(17, b"")].concat(), "text", 2, "text"),
        (
            len(1, &len(11, b"\x10\x01\x10\x00")),
            "named",
            6,
            "left.named[0].value",
        ),
    ] {
        let error = Log::of(&input).1.unwrap_err();
        assert_eq!(
            (error.kind(), error.field_name(), error.offset()),
            (ErrorKind::OccursAgain, Some(field), offset)
        );
        assert_eq!(error_path::<Tree>(&input, error).to_string(), path);
        assert!(error.to_string().ends_with("with a view or `decode`"));
    }
    // The first `next` lacks its required field, which the second brings.
    let split = fill::<Strict>(&unhex("0801 1200 12020802")).unwrap_err();
    assert_eq!((split.kind(), split.offset()), (ErrorKind::OccursAgain, 4));
}

#[test]
fn an_error_of_a_method_ends_the_visit_at_once() {
    let (input, mut log) = (len(1, &len(4, &[1, 13, 2])), Log::default());
    let outcome = Unread::<Tree>::new(&input).unwrap().visit(&mut log);
    let outcome: std::result::Result<(), Box<dyn std::error::Error>> = log.1.finish(outcome);
    assert_eq!(
        (outcome.unwrap_err().to_string(), log.0),
        ("unlucky".into(), vec!["1".into()])
    );
}

#[test]
fn the_depth_limit_is_that_of_views() {
    for (input, levels) in [
        (len(1, &len(1, b"")), 2),
        (len(11, b""), 1),
        (group(99, &group(98, b"")), 2),
    ] {
        for depth in [levels - 1, levels] {
            let limits = Limits::new().with_max_depth(depth);
            let root = Unread::<Tree>::new_with(&input, limits).unwrap();
            let outcome = root.visit(&mut Log::default());
            assert_eq!(outcome.is_ok(), depth == levels);
            assert_eq!(outcome, root.view().and_then(|view| view.validate()));
        }
    }
}

#[test]
fn the_wire_cases_give_googles_values_or_an_error() {
    let cases = cases::all();
    let visited = cases
        .iter()
        .filter(|case| Subject::named(&case.message).check_visitor(&case.bytes));
    assert!(visited.count() > 30);
}

#[derive(View, Visit)]
struct Page<'a> {
    #[wire(2)]
    words: &'a [&'a str],
    #[wire(16)]
    r#type: Option<&'a [u8]>,
}

/// Expects these strings.
struct Words<'w>(std::slice::Iter<'w, Vec<u8>>);

impl PageVisitor<'_> for Words<'_> {
    fn words(&mut self, word: &str) -> Result<()> {
        assert_eq!(std::str::from_utf8(self.0.next().unwrap()), Ok(word));
        Ok(())
    }
}

/// Lists are checked many strings at a time, and the tag of field 16 starts as a character goes on.
#[test]
fn strings_in_a_list_are_checked_as_the_standard_library_does_with_no_allocation() {
    let (mut rng, mut verdicts) = (Rng::with_seed(3), [0; 2]);
    for _ in 0..2000 {
        let mut input = Vec::new();
        let words = Vec::from_iter((0..rng.usize(..60)).map(|_| {
            let count = [rng.usize(..5), rng.usize(..200)][usize::from(rng.u8(..30) == 0)];
            let mut word =
                String::from_iter((0..count).flat_map(|_| rng.choice(['a', 'é', '名', '😀'])))
                    .into_bytes();
            match (rng.u8(..200), word.len()) {
                (0, 1..) => drop(word.pop()),
                (1, 1..) => drop(word.remove(0)),
                (2, count @ 1..) => word[rng.usize(..count)] = rng.u8(..),
                _ => {}
            }
            input.extend(len(2, &word));
            word
        }));
        input.extend(len(16, b"\xff\x80").repeat(rng.usize(..2)));
        let (root, mut expected) = (Unread::<Page>::new(&input).unwrap(), Words(words.iter()));
        let (outcome, count) = allocations(|| root.visit(&mut expected));
        let is_utf8 = words.iter().all(|word| std::str::from_utf8(word).is_ok());
        assert_eq!((outcome.is_ok(), count), (is_utf8, 0), "{input:x?}");
        assert_eq!(outcome, root.view().unwrap().validate());
        assert!(!is_utf8 || expected.0.len() == 0);
        verdicts[usize::from(is_utf8)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
