//! The step of a visit for a map. An entry is read whole before its method runs, since its key may come last.

use super::value::Give;
use super::{VisitField, Visiting};
use crate::Result;
use crate::encoding::Plain;
#[cfg(feature = "alloc")]
use crate::schema::MapEncoding;
use crate::view::codec::{Codec, Readable, Unchecked};
use crate::wire::{self, LEN, Raw};

impl<'a> Visiting<'a> {
    /// The step for the key or the value of an entry of the map with the number `map`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part<C: Codec<'a>>(&mut self, map: u32, number: u32, part: &mut Option<Raw>) -> bool {
        let tag = wire::tag(number, C::WIRE_TYPE);
        if !self.pass.meets(tag) {
            return true;
        }
        if part.is_some() {
            return self.occurs_again(map, self.pass.cursor().pos());
        }
        *part = self.take::<C>(tag);
        part.is_some() && self.pass.peek()
    }

    /// Hands over one entry. Gives `None` if it is malformed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_entry<K: Give<'a>, W: Give<'a>, V: ?Sized>(
        mut self,
        (number, absent): (u32, i32),
        visitor: &mut V,
        method: &impl Fn(&mut V, (K::Given, W::Given)) -> Result<()>,
    ) -> Option<Result<()>> {
        let (start, mut key, mut value) = (self.pass.cursor(), None, None);
        if self.pass.peek() {
            while self.pass.begin_round()
                && self.part::<K>(number, 1, &mut key)
                && self.part::<W>(number, 2, &mut value)
                && self.pass.end_any_round()
            {}
        }
        if let Some(error) = self.error {
            return Some(Err(error));
        }
        self.pass.cursor().is_done().then_some(())?;
        let key = K::give(start, key.unwrap_or(Raw::ZERO))?;
        let value = match value {
            // An undeclared number of a closed enum makes the whole entry an unknown field.
            Some(raw) if !W::admits(raw.bits()) => return Some(Ok(())),
            Some(raw) => W::give(start, raw)?,
            None => W::give_absent(start, absent as u64)?,
        };
        Some(method(visitor, (key, value)))
    }
}

macro_rules! map {
    ([$($generics:tt)*] $rust:ty, $pair:ty, $key:ty, $value:ty) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a, K, W, $($generics)*> VisitField<'a, $pair> for $rust
        where
            K: Readable<'a, $key, Codec: Give<'a>>,
            W: Readable<'a, $value, Codec: Give<'a>>,
        {
            type Given = (<K::Codec as Give<'a>>::Given, <W::Codec as Give<'a>>::Given);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn step<V: ?Sized>(
                visiting: &mut Visiting<'a>,
                _: (&mut [u64], u32),
                number: u32,
                absent: i32,
                visitor: &mut V,
                method: impl Fn(&mut V, Self::Given) -> Result<()>,
            ) -> bool {
                let tag = wire::tag(number, LEN);
                while visiting.pass.meets(tag) {
                    let Some(entry) = visiting.take::<Unchecked<false>>(tag).and_then(|raw| visiting.entry(raw)) else {
                        return visiting.pass.fail();
                    };
                    let outcome = entry.visit_entry::<K::Codec, W::Codec, V>((number, absent), visitor, &method);
                    if !(visiting.goes_on(outcome) && visiting.pass.peek()) {
                        return false;
                    }
                }
                true
            }
        }
    };
}
map!([] & [(K, W)], Plain, Plain, Plain);
map!([A, B] & [(K, W)], (A, B), A, B);
#[cfg(feature = "alloc")]
map!([E: MapEncoding] alloc::collections::BTreeMap<K, W>, E, E::Key, E::Value);
#[cfg(feature = "std")]
map!([E: MapEncoding, S] std::collections::HashMap<K, W, S>, E, E::Key, E::Value);
