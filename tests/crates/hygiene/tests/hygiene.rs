//! The derives depend on no name in the user's scope.

#![no_implicit_prelude]
#![deny(warnings)]
#![forbid(unsafe_code)]

/// Every kind of field, among names that a macro might rely on or use for itself.
#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod hostile {
    macro_rules! shadow {
        ($($name:ident)*) => { $(pub struct $name {})* };
    }
    shadow!(Option Result String Vec Box Default Clone Copy Debug Into From TryFrom Iterator Sized);
    shadow!(Send Sync View Encode Decode Error Message Table Field Sink Step Type Number T T0 V S E);
    shadow!(bool str u8 i32 u32 i64 u64 usize);
    pub struct Some;
    pub struct None;
    pub struct Ok;
    pub struct Err;
    mod core {}
    mod std {}
    mod alloc {}
    mod wireview {}

    #[derive(::renamed::Enum, ::core::clone::Clone, ::core::marker::Copy)]
    #[wire(crate = ::renamed)]
    pub enum Kind {
        None = 0,
        Some = 1,
        Error = 2,
    }

    #[derive(::renamed::View, ::renamed::Visit, ::renamed::Encode, ::renamed::Decode)]
    #[wire(crate = ::renamed)]
    pub enum Pick {
        #[wire(8)]
        Ok(::std::string::String),
        #[wire(20)]
        View(Leaf),
        #[wire(21)]
        Error(Kind),
    }

    #[derive(::renamed::View, ::renamed::Visit, ::renamed::Encode, ::renamed::Decode)]
    #[wire(crate = ::renamed)]
    pub struct Leaf {}

    #[derive(::renamed::View, ::renamed::Visit, ::renamed::Encode, ::renamed::Decode)]
    #[wire(crate = ::renamed)]
    pub struct All {
        #[wire(1, required)]
        pub index: ::core::primitive::u32,
        #[wire(2, default = "x")]
        pub source: ::core::option::Option<::std::string::String>,
        #[wire(3, default = Kind::Some)]
        pub tag: ::core::option::Option<Kind>,
        #[wire(4, sint, unpacked)]
        pub cursor: ::std::vec::Vec<::core::primitive::i32>,
        #[wire(5, group)]
        pub visitor: ::core::option::Option<::std::boxed::Box<Self>>,
        #[wire(6, key = fixed)]
        pub decoder: ::std::collections::BTreeMap<::core::primitive::u32, Leaf>,
        #[wire(7)]
        pub r#type: ::renamed::Open<Kind>,
        #[wire(oneof)]
        pub mark: ::core::option::Option<Pick>,
        #[wire(unknown)]
        pub span: ::renamed::UnknownFields,
    }

    #[derive(::renamed::Encode)]
    #[wire(crate = ::renamed, patches = All)]
    pub struct Changes<'a, V> {
        #[wire(2)]
        pub source: &'a ::core::primitive::str,
        #[wire(5, group)]
        pub visitor: ::renamed::Edit<V>,
    }

    pub fn built() -> impl ::renamed::EncodeAs<All> {
        let mark = ::renamed::build!(Pick::View(::renamed::build!(Leaf {})));
        ::renamed::build!(All {
            mark,
            cursor: [-1],
            index: 7,
            decoder: []
        })
    }

    pub fn patched(view: AllView<'_>) -> impl ::renamed::Encode {
        ::renamed::build!(All {
            r#type: Kind::Some,
            cursor: ::renamed::Edit::Clear,
            mark: ::core::option::Option::None,
            ..view
        })
    }
}

/// Messages that are themselves named like items of the prelude and of the library.
mod namesakes {
    macro_rules! messages {
        ($($name:ident($inner:ty))*) => {$(
            #[derive(::renamed::View, ::renamed::Visit, ::renamed::Encode, ::renamed::Decode)]
            #[wire(crate = ::renamed)]
            pub struct $name {
                #[wire(1)]
                pub inner: ::core::option::Option<$inner>,
            }
        )*};
    }
    messages!(Option(Result) Result(Vec) Vec(Box) Box(Default) Default(Open) Open(self::String) String(Error) Error(u32));
}

use ::renamed::{Decode as _, Encode as _, View as _};

#[test]
fn derives_work_without_the_prelude_and_under_another_crate_name() -> ::renamed::Result<()> {
    let bytes = b"\x08\x07\x20\x01\x2b\x08\x01\x2c\x42\x01a\x78\x00";
    let view = hostile::AllView::parse(bytes)?;
    ::core::assert_eq!((view.index(), view.source_or_default()?), (7, "x"));
    ::core::assert_eq!(hostile::All::decode(bytes)?.encode_to_vec()?, bytes);
    let changes = hostile::Changes {
        source: "",
        visitor: ::renamed::Edit::<hostile::All>::Clear,
    };
    ::core::assert_eq!(
        ::renamed::patch(view, changes).encoded_len()?,
        bytes.len() - 2
    );
    ::core::result::Result::Ok(())
}

#[test]
fn messages_may_be_named_like_items_of_the_prelude() -> ::renamed::Result<()> {
    let bytes = b"\x0a\x04\x0a\x02\x08\x07";
    let string = namesakes::OpenView::parse(bytes)?.inner()?.unwrap();
    ::core::assert_eq!(string.inner()?.unwrap().inner().unwrap(), 7);
    ::core::assert_eq!(namesakes::Open::decode(bytes)?.encode_to_vec()?, bytes);
    ::core::result::Result::Ok(())
}

#[test]
fn build_works_without_the_prelude_and_under_another_crate_name() -> ::renamed::Result<()> {
    let bytes = b"\x08\x07\x20\x01\xa2\x01\x00";
    ::core::assert_eq!(hostile::built().encode_to_vec()?, bytes);
    let view = hostile::AllView::parse(bytes)?;
    ::core::assert_eq!(hostile::patched(view).encode_to_vec()?, b"\x08\x07\x38\x01");
    ::core::result::Result::Ok(())
}
