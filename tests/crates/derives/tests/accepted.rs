//! What the derives accept, with no warning.

#![deny(warnings)]

#[path = "accepted/build.rs"]
mod build;

use std::collections::BTreeMap;

use wireview::{Decode, Encode, Open, View};

/// Nothing here is ever built or read, but for its view.
mod only_for_views {
    use wireview::{Enum, Open, View};

    #[derive(Enum, Clone, Copy)]
    enum Kind {
        First = 0,
        Second = 1,
    }

    #[derive(View)]
    enum Pick<'a> {
        #[wire(2)]
        Text(&'a str),
        #[wire(3)]
        Leaf(Leaf),
    }

    #[derive(View)]
    struct Leaf {
        #[wire(1, default = 1)]
        never_read: Option<u32>,
        #[deprecated]
        #[wire(2)]
        old: u32,
        #[wire(unknown)]
        rest: wireview::UnknownFields,
    }

    #[derive(View)]
    struct Root<'a> {
        #[wire(1)]
        kind: Open<Kind>,
        #[wire(oneof)]
        pick: Option<Pick<'a>>,
    }

    #[test]
    fn private_types_that_exist_for_their_views_cause_no_warning() {
        let root = RootView::parse(b"\x12\x01a").unwrap();
        assert!(matches!(root.pick(), Ok(Some(PickView::Text("a")))));
    }
}

/// What the derives make public has its documentation, or `missing_docs` would stop the build.
pub mod documented {
    /// A message.
    #[derive(wireview::View)]
    pub struct Public {
        /// A field.
        #[wire(1, default = 1)]
        pub number: Option<u32>,
        /// A oneof.
        #[wire(oneof)]
        pub pick: Option<Pick>,
    }

    /// Its members.
    #[derive(wireview::View)]
    pub enum Pick {
        /// A member.
        #[wire(2)]
        Flag(bool),
    }
}

mod elsewhere {
    #[derive(wireview::Enum, Clone, Copy, Debug, PartialEq)]
    pub enum Level {
        Low = 1,
        High = 1 << 4,
    }

    #[derive(wireview::View, wireview::Encode, wireview::Decode)]
    #[wire(view = Glimpse)]
    pub struct Item {
        #[wire(1)]
        pub(crate) id: u32,
        #[wire(2)]
        secret: Option<Secret>,
    }

    #[derive(wireview::View, wireview::Encode, wireview::Decode)]
    struct Secret {}

    #[derive(wireview::View, wireview::Encode, wireview::Decode)]
    pub enum Choice {
        #[wire(9)]
        Item(Item),
    }
}

#[test]
fn aliases_and_types_of_other_modules_work() -> wireview::Result<()> {
    type Id = i64;
    type Name = String;
    type Ids = Vec<Id>;
    type Maybe<T> = Option<T>;
    type Table = BTreeMap<Id, Name>;
    type Level = Open<elsewhere::Level>;
    type Choice = Option<elsewhere::Choice>;

    #[derive(View, Encode, Decode)]
    struct Aliased {
        #[wire(1, sint)]
        id: Id,
        #[wire(2)]
        name: Name,
        #[wire(3, fixed, unpacked)]
        ids: Ids,
        #[wire(4)]
        item: Maybe<elsewhere::Item>,
        #[wire(5, key = sint)]
        table: Table,
        #[wire(6)]
        level: Level,
        #[wire(7, default = 5)]
        other: Option<Id>,
        #[wire(oneof)]
        choice: Choice,
    }

    let bytes = b"\x08\x01\x12\x01a\x19\x02\0\0\0\0\0\0\0\x22\x02\x08\x03\x2a\x05\x08\x01\x12\x01b\x30\x10\x4a\x00";
    let view = AliasedView::parse(bytes)?;
    let item: elsewhere::Glimpse<'_> = view.item()?.unwrap();
    assert_eq!((view.id(), view.name()?, item.id()), (-1, "a", 3));
    assert_eq!(
        (view.ids()?.iter().sum::<Id>(), view.table().get(-1)?),
        (2, Some("b"))
    );
    assert_eq!(
        (view.level(), view.other_or_default()),
        (Open::Known(elsewhere::Level::High), 5)
    );
    assert!(matches!(
        view.choice()?,
        Some(elsewhere::ChoiceView::Item(_))
    ));
    assert_eq!(Aliased::decode(bytes)?.encode_to_vec()?, bytes);
    Ok(())
}

#[test]
fn an_accessor_never_hides_a_method_or_another_accessor() -> wireview::Result<()> {
    #[derive(View)]
    struct Names {
        #[wire(1)]
        validate: u32,
        #[wire(2)]
        validate_: u32,
        #[wire(3, default = 30)]
        size: Option<u32>,
        #[wire(4)]
        size_or_default: u32,
        #[wire(5, default = 50)]
        r#default: Option<u32>,
        #[wire(6)]
        r#type: u32,
        #[wire(7)]
        encoded_len: u32,
    }
    let view = NamesView::parse(b"\x08\x01\x10\x02\x20\x04\x30\x06\x38\x07")?;
    assert_eq!(
        (view.validate(), view.validate__(), view.validate_()),
        (Ok(()), 1, 2)
    );
    assert_eq!((view.size_or_default(), view.size_or_default_()), (4, 30));
    assert_eq!((view.default_(), view.default_or_default()), (None, 50));
    assert_eq!(
        (view.r#type(), view.encoded_len_(), view.encoded_len()?),
        (6, 7, 10)
    );
    Ok(())
}

#[test]
fn lifetimes_may_have_any_names_and_messages_may_recurse() -> wireview::Result<()> {
    #[derive(View, Encode)]
    struct Pair<'de, 'a: 'de> {
        #[wire(1)]
        text: &'a str,
        #[wire(2)]
        next: Option<&'de Self>,
        #[cfg(any())]
        #[wire(2)]
        absent: u8,
    }
    let inner = Pair {
        text: "b",
        next: None,
    };
    let bytes = Pair {
        text: "a",
        next: Some(&inner),
    }
    .encode_to_vec()?;
    assert_eq!(PairView::parse(&bytes)?.next()?.unwrap().text()?, "b");
    Ok(())
}

#[test]
fn each_derive_works_alone() -> wireview::Result<()> {
    #[derive(Encode)]
    struct Written {
        #[wire(1)]
        id: u32,
    }
    #[derive(Decode)]
    struct Decoded {
        #[wire(1)]
        id: u32,
    }
    #[derive(View, Encode, Decode)]
    struct Unit;

    let bytes = Written { id: 7 }.encode_to_vec()?;
    assert_eq!(Decoded::decode(&bytes)?.id, 7);
    assert_eq!(UnitView::parse(&bytes)?.unknown_fields().count(), 1);
    Ok(())
}
