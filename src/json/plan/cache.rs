//! Keeping each plan for as long as its table lives, where threads find it without a lock.

use alloc::boxed::Box;
use core::ptr;
use std::sync::OnceLock;

use super::Plan;
use crate::schema::MessageRef;

const BUCKET_BITS: u32 = 9;

/// The plans of derived tables, by a hash of their address.
static DERIVED: [OnceLock<Box<Link>>; 1 << BUCKET_BITS] =
    [const { OnceLock::new() }; 1 << BUCKET_BITS];

struct Link {
    address: usize,
    next: OnceLock<Box<Link>>,
    plan: Plan,
}

impl Plan {
    /// The plan of this type. The first call makes it.
    #[inline(always)]
    pub(in crate::json) fn of(message_type: MessageRef<'_>) -> &Self {
        let address = ptr::from_ref(message_type.table).addr();
        let known = match message_type.table.memo {
            Some(memo) => memo.get().and_then(|plan| plan.downcast_ref()),
            None => (DERIVED[bucket(address)].get())
                .filter(|link| link.address == address)
                .map(|link| &link.plan),
        };
        known.unwrap_or_else(|| Self::find_or_make(message_type))
    }

    #[inline(never)]
    fn find_or_make(message_type: MessageRef<'_>) -> &Self {
        let address = ptr::from_ref(message_type.table).addr();
        let make = || Self::new(message_type, 1 << (bucket(address) % 64));
        if let Some(memo) = message_type.table.memo {
            let plan = memo.get_or_init(|| Box::new(make())).downcast_ref();
            return plan.expect("only plans are kept with a table");
        }
        let mut place = &DERIVED[bucket(address)];
        loop {
            let link = place.get_or_init(|| {
                Box::new(Link {
                    address,
                    next: OnceLock::new(),
                    plan: make(),
                })
            });
            if link.address == address {
                return &link.plan;
            }
            place = &link.next;
        }
    }
}

#[inline(always)]
fn bucket(address: usize) -> usize {
    ((address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BUCKET_BITS)) as usize
}
