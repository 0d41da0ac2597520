//! The spellings that `build!` accepts, with no warning.

#![deny(elided_lifetimes_in_paths)]

use std::collections::BTreeMap;

use wireview::{Edit, Encode, Iter, View, build};

mod model {
    use wireview::View;

    pub type Ids<'a> = &'a [i64];

    #[derive(View)]
    pub struct Account<'a> {
        #[wire(1)]
        pub id: u64,
        #[wire(2, name = "mail")]
        pub email: &'a str,
        #[wire(3)]
        pub home: Option<Address<'a>>,
        #[wire(4)]
        pub past: &'a [Address<'a>],
        #[wire(5, sint)]
        pub moves: &'a [i32],
        #[wire(6, fixed, unpacked)]
        pub r#type: Ids<'a>,
        #[wire(7)]
        pub encode: &'a [(u32, bool)],
        #[wire(8)]
        hidden: Option<Hidden>,
    }

    #[derive(View)]
    #[non_exhaustive]
    pub struct Address<'a> {
        #[wire(1)]
        pub street: &'a str,
        #[wire(2)]
        pub city: &'a str,
    }

    #[derive(View)]
    struct Hidden;

    impl<'a> Account<'a> {
        pub fn secret(email: &'a str) -> impl wireview::EncodeAs<Self> {
            wireview::build!(Self {
                email,
                hidden: wireview::build!(Hidden {})
            })
        }
    }
}

use model::{Account, AccountView, Address};

#[test]
fn a_message_is_written_patched_and_copied() -> wireview::Result<()> {
    let (streets, city) = (["a"], "c");
    let past = Iter(streets.iter().map(|&street| build!(Address { street })));
    let bytes = build!(Account {
        id: 7,
        home: build!(Address { city }),
        past,
        moves: &[-1, 1][..]
    })
    .encode_to_vec()?;
    assert_eq!(
        bytes,
        b"\x08\x07\x1a\x03\x12\x01c\x22\x03\x0a\x01a\x2a\x02\x01\x02"
    );

    let view = AccountView::parse(&bytes)?;
    let redacted = build!(Account {
        email: "*",
        home: None,
        ..view
    })
    .encode_to_vec()?;
    assert_eq!(
        redacted,
        b"\x08\x07\x12\x01*\x22\x03\x0a\x01a\x2a\x02\x01\x02"
    );

    let copy = build!(Account {
        past: view.past(),
        moves: view.moves()?
    });
    assert_eq!(copy.encode_to_vec()?, b"\x22\x03\x0a\x01a\x2a\x02\x01\x02");
    Ok(())
}

#[test]
fn the_struct_may_be_named_in_any_way() -> wireview::Result<()> {
    type Alias<'a> = Account<'a>;
    macro_rules! passed {
        ($ty:ty, $path:path, $field:ident: $value:expr) => {
            [
                build!($ty {
                    $field: $value,
                    home: None
                })
                .encode_to_vec()?,
                build!($path {
                    $field: $value,
                    home: None
                })
                .encode_to_vec()?,
            ]
        };
    }
    let spellings = [
        build!(self::model::Account { id: 1 }).encode_to_vec()?,
        build!(Alias { id: 1 }).encode_to_vec()?,
        build!(Account<'_> { id: 1 }).encode_to_vec()?,
        build!(Account::<'static> { id: 1 }).encode_to_vec()?,
        build! { Account { r#id: 1 } }.encode_to_vec()?,
    ];
    for bytes in spellings
        .iter()
        .chain(&passed!(Account<'_>, Account, id: 2 - 1))
    {
        assert_eq!(bytes, b"\x08\x01");
    }
    assert_eq!(Account::secret("a").encode_to_vec()?, b"\x12\x01a\x42\x00");
    Ok(())
}

#[test]
fn values_are_any_expressions_and_their_temporaries_live_as_in_a_struct_literal()
-> wireview::Result<()> {
    let (one, r#type) = (1, [2]);
    let kept = build!(Account {
        email: &format!("{one}"),
        id: if one < 2 {
            'early: { break 'early 3 }
        } else {
            4
        },
        encode: [(5, one > 0)].into_iter().collect::<BTreeMap<_, _>>(),
        moves: Edit::Set(<Vec<i32> as From<[i32; 1]>>::from([one << 1])),
        r#type,
    });
    let expected = b"\x08\x03\x12\x011\x2a\x01\x04\x31\x02\0\0\0\0\0\0\0\x3a\x04\x08\x05\x10\x01";
    assert_eq!(kept.encode_to_vec()?, expected);
    assert_eq!(
        build!(Account {
            email: one.to_string().as_str()
        })
        .encoded_len()?,
        3
    );
    Ok(())
}
