//! Compiles only if the types that borrow are as lenient as in the first release. No signature shows
//! this: a type can stand where a shorter lifetime is wanted, and has no `Drop` that would keep its
//! borrow alive to the end of a block.

#![allow(dead_code)]

use wireview::encoding::Plain;
use wireview::{View, frame, iter, raw, reflect};

macro_rules! lenient {
    ($($type:ty),* $(,)?) => {$(
        const _: () = {
            type With<'a> = $type;
            fn shorten<'short>(value: With<'static>, _: &'short ()) -> With<'short> {
                value
            }
            fn drop_after_its_owner(borrow: for<'a> fn(&'a u8) -> With<'a>) {
                let _value;
                let owner = 0;
                _value = borrow(&owner);
            }
        };
    )*};
}

#[derive(View)]
struct Person<'a> {
    #[wire(1)]
    name: &'a str,
    #[wire(oneof)]
    contact: Option<Contact<'a>>,
}

#[derive(View)]
enum Contact<'a> {
    #[wire(2)]
    Email(&'a str),
    #[wire(3)]
    Phone(u64),
}

lenient![
    PersonView<'a>,
    wireview::FieldPath<'a>,
    wireview::Indexed<'a, &'a str, &'a [u32], Plain>,
    wireview::Map<'a, &'a str, PersonView<'a>, Plain>,
    wireview::Patch<PersonView<'a>, &'a str>,
    wireview::Repeated<'a, u32, Plain>,
    wireview::Repeated<'a, PersonView<'a>, Plain>,
    wireview::well_known::AnyView<'a>,
    iter::MapIter<'a, &'a str, u32, Plain>,
    iter::RepeatedIter<'a, u32, Plain>,
    iter::RepeatedIter<'a, PersonView<'a>, Plain>,
    iter::Unknowns<'a>,
    frame::Frame<'a>,
    frame::Frames<'a>,
    raw::Field<'a>,
    raw::Fields<'a>,
    raw::Value<'a>,
    reflect::EnumType<'a>,
    reflect::Field<'a>,
    reflect::Kind<'a>,
    reflect::List<'a, 'a>,
    reflect::Map<'a, 'a>,
    reflect::Message<'a, 'a>,
    reflect::MessageType<'a>,
    reflect::Value<'a, 'a>,
    ContactView<'a>,
];

fn main() {}
