//! Validated views: the naive decoder's values with no `Result`, wherever a view can go.

use std::collections::HashSet;

use wireview::bytes::Bytes;
use wireview::{
    ByValue, Decode, Encode, ErrorKind, Shared, UnknownFields, Validated, View, build, reparse,
    validated,
};
use wireview_test_oracle::agree::Subject;
use wireview_test_oracle::read;
use wireview_test_oracle::shapes::*;
use wireview_test_oracle::write::{group, len, number};
use wireview_test_support::{Rebuild, allocations};

use crate::properties::rounds;

/// Reads every accessor, element, entry and member.
fn copy(tree: Validated<TreeView<'_>>, input: &[u8]) -> Tree {
    fn unknown<'a>(view: impl View<'a>, input: &[u8]) -> UnknownFields {
        Rebuild::rebuild(view.unknown_fields(), input).unwrap()
    }
    let boxed = |tree| Box::new(copy(tree, input));
    let twig = |twig: Validated<TwigView<'_>>| Twig {
        tree: twig.tree().map(|tree| Box::new(copy(tree, input))),
        unknown_fields: unknown(twig, input),
    };
    Tree {
        left: tree.left().map(boxed),
        right: tree.right().map(boxed),
        limb: tree.limb().map(|limb| Limb {
            tree: limb.tree().map(boxed),
            marks: limb.marks().to_vec(),
            unknown_fields: unknown(limb, input),
        }),
        nums: tree.nums().iter().collect(),
        words: tree.words().iter().map(String::from).collect(),
        tones: tree.tones().to_vec(),
        choice: tree.choice().map(|choice| match choice {
            ValidatedChoiceView::Branch(tree) => Choice::Branch(boxed(tree)),
            ValidatedChoiceView::Tone(tone) => Choice::Tone(tone),
            ValidatedChoiceView::Text(text) => Choice::Text(text.into()),
            ValidatedChoiceView::Twig(inner) => Choice::Twig(twig(inner)),
        }),
        sides: tree
            .sides()
            .iter()
            .map(|(side, tree)| (side, copy(tree, input)))
            .collect(),
        kids: tree.kids().iter().map(|kid| copy(kid, input)).collect(),
        named: tree
            .named()
            .iter()
            .map(|(name, tone)| (name.into(), tone))
            .collect(),
        blob: tree.blob().map(Bytes::copy_from_slice),
        stamps: tree.stamps().to_vec(),
        last: tree.last(),
        knot: tree.knot().iter().map(twig).collect(),
        unknown_fields: unknown(tree, input),
    }
}

#[test]
fn a_validated_view_has_the_naive_decoders_values_and_verdict() {
    let schema = Subject::named("shapes.Tree").schema();
    let (mut accepted, mut refused) = (0, 0);
    let count = rounds(|dice| {
        let mut input = dice.input(schema);
        for _ in 0..2 {
            match (
                TreeView::parse(&input).and_then(validated),
                read::decode(schema, &input),
            ) {
                (Ok(tree), Some(expected)) => {
                    assert_eq!(copy(tree, &input).encode_to_vec(), Ok(expected.encode()));
                    accepted += 1;
                }
                (Err(_), None) => refused += 1,
                (Err(error), _) => assert_eq!(error.kind(), ErrorKind::TooManySplits),
                (Ok(_), None) => panic!("{input:02x?} is malformed"),
            }
            dice.mutate(&mut input);
        }
    });
    assert!(
        accepted > count / 2 && refused > count / 2,
        "{accepted}, {refused}"
    );
}

fn kids() -> Vec<u8> {
    [
        len(10, &[len(5, b"b"), len(5, b"c")].concat()),
        len(10, &len(5, b"a")),
    ]
    .concat()
}

#[test]
fn chains_allocate_nothing() {
    let input = kids();
    let read = allocations(|| {
        let tree = validated(TreeView::parse(&input).unwrap()).unwrap();
        tree.kids().iter().flat_map(|kid| kid.words()).max()
    });
    assert_eq!(read, (Some("c"), 0));
}

#[test]
fn lists_and_maps_have_their_other_methods_with_no_result() {
    let input = [
        kids(),
        len(9, &[number(1, 0, 1), len(2, &len(5, b"x"))].concat()),
    ]
    .concat();
    let tree = Validated::<TreeView>::parse(&input).unwrap();
    let words = tree.kids().first().unwrap().words();
    assert_eq!((words.to_vec(), words.get(1)), (vec!["b", "c"], Some("c")));
    assert_eq!(words.indexed().binary_search(&"c"), Ok(1));
    assert_eq!(
        tree.kids().indexed().get(1).unwrap().words().first(),
        Some("a")
    );
    assert_eq!(tree.sides().get(true).unwrap().words().first(), Some("x"));
    assert!(
        tree.sides().get(false).is_none() && tree.sides().len() == 1 && tree.named().is_empty()
    );
    assert_eq!(format!("{words:?} {:?}", tree.named()), r#"["b", "c"] []"#);
}

#[test]
fn every_way_to_get_one_validates() {
    #[derive(View)]
    struct Outer {
        #[wire(1)]
        one: Option<Validated<Tree>>,
        #[wire(2)]
        many: Vec<Validated<Tree>>,
        #[wire(3, group)]
        groups: Vec<Validated<Tree>>,
    }

    let bad = len(10, &len(5, b"\xff"));
    let outer = [len(1, &bad), len(2, &bad), group(3, &bad)].concat();
    let outer = OuterView::parse(&outer).unwrap();
    let errors = [
        Validated::<TreeView>::parse(&bad).err(),
        reparse::<Validated<TreeView>>(TreeView::parse(&bad).unwrap()).err(),
        Shared::<Validated<Tree>>::parse(bad.clone()).err(),
        Shared::<Tree>::parse(bad.clone())
            .unwrap()
            .validated()
            .err(),
        outer.one().err(),
        outer.many().first().unwrap().err(),
        outer.groups().first().unwrap().err(),
    ];
    assert_eq!(
        errors.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::InvalidUtf8); 7]
    );
}

#[test]
fn the_default_has_empty_required_messages() {
    assert_eq!(Validated::<HolderView>::default().part().name(), "");
}

#[test]
fn it_is_a_base_and_a_value_of_build() {
    let input = [
        len(1, &kids()),
        len(7, &len(5, b"m")),
        len(9, &[number(1, 0, 1), len(2, b"")].concat()),
        kids(),
    ]
    .concat();
    let tree = Validated::<TreeView>::parse(&input).unwrap();
    let (left, choice, sides, kids) = (tree.left(), tree.choice(), tree.sides(), tree.kids());
    assert_eq!(
        build!(Tree {
            left,
            choice,
            sides,
            kids
        })
        .encode_to_vec(),
        Ok(input.clone())
    );

    let words = kids.first().unwrap().words();
    let changed = build!(Tree { words, ..tree }).encode_to_vec().unwrap();
    let words = vec!["b".into(), "c".into()];
    assert_eq!(
        Tree::decode(&changed),
        Ok(Tree {
            words,
            ..Tree::decode(&input).unwrap()
        })
    );
}

#[test]
fn it_is_compared_shared_and_shortened_as_a_view_is() {
    fn shorter<'short>(tree: Validated<TreeView<'static>>) -> Validated<TreeView<'short>> {
        tree
    }
    let encodings: [&[u8]; 3] = [b"\x22\x02\x01\x02", b"\x20\x01\x20\x02", b""];
    let trees = encodings.map(|bytes| ByValue(shorter(Validated::parse(bytes).unwrap())));
    assert_eq!(HashSet::from(trees).len(), 2);

    let shared = Shared::<Tree>::parse(kids()).unwrap().validated().unwrap();
    let kid: Shared<Validated<Tree>> = shared.share(shared.view().kids().get(1).unwrap());
    let word = std::thread::spawn(move || kid.view().words().first().map(String::from));
    assert_eq!(word.join().unwrap().as_deref(), Some("a"));
}

#[test]
fn a_oneof_that_names_its_views_has_a_validated_form_too() {
    #[derive(View)]
    struct Packet {
        #[wire(oneof)]
        body: Option<Body>,
    }

    #[derive(View)]
    #[wire(validated = SoundBody)]
    enum Body {
        #[wire(1, view = PartView)]
        Part(Part),
        #[wire(2)]
        Tone(Tone),
    }

    let input = len(1, &len(1, b"name"));
    let body = Validated::<PacketView>::parse(&input).unwrap().body();
    assert!(matches!(body, Some(SoundBody::Part(part)) if part.name() == "name"));
    assert_eq!(build!(Packet { body }).encode_to_vec(), Ok(input));
}
