//! The compile-time check behind `#[wire(patches = M)]`.

use crate::encode::oneof::EncodeOneof;
use crate::schema::Type;
use crate::{Message, View};

/// Stops the build if a field of `#[wire(patches = M)]` does not fit `M`.
pub const fn assert_patches<M: Message>(number: u32, ty: Type, is_list: bool) {
    const fn family(ty: Type) -> u8 {
        (match ty {
            Type::ClosedEnum => Type::OpenEnum,
            Type::Text => Type::String,
            other => other,
        }) as u8
    }

    let mut fields = <M::View<'static> as View<'static>>::__TABLE.fields;
    while let [field, rest @ ..] = fields {
        if field.number == number {
            assert!(
                family(field.ty) == family(ty),
                "the patched message gives this number another type: use the same type and options"
            );
            assert!(
                field.label.is_list() == is_list,
                "only one of this field and the patched one is a list: make them agree"
            );
            return;
        }
        fields = rest;
    }
    panic!("the patched message has no field with this number: use one that it declares");
}

/// As [`assert_patches`], for each member of a oneof.
pub const fn assert_patches_oneof<M: Message, O: EncodeOneof>() {
    let mut i = 0;
    while i < O::NUMBERS.len() {
        assert_patches::<M>(O::NUMBERS[i], O::TYPES[i], false);
        i += 1;
    }
}
