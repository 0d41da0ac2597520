//! The compile-time check that no oneof reuses a number of the message around it.
//!
//! The numbers go into a hash set, `taken`, with twice as many places as there are numbers. A free
//! place holds zero.

/// How many numbers a message has: its `own`, and those of its oneofs.
pub const fn count_numbers(own: usize, mut oneofs: &[&[u32]]) -> usize {
    let mut count = own;
    while let [numbers, rest @ ..] = oneofs {
        count += numbers.len();
        oneofs = rest;
    }
    count
}

/// Puts `numbers` into the set, and says whether all were new to it.
pub const fn enter_numbers(taken: &mut [u32], mut numbers: &[u32]) -> bool {
    let (places, mut all_new) = (taken.len(), true);
    while let [number, rest @ ..] = numbers {
        // Multiplying by 2^32 over the golden ratio spreads neighbouring numbers evenly.
        let mut at = ((number.wrapping_mul(0x9e37_79b9) as u64 * places as u64) >> 32) as usize;
        while taken[at] != 0 && taken[at] != *number {
            at = (at + 1) % places;
        }
        all_new &= taken[at] == 0;
        taken[at] = *number;
        numbers = rest;
    }
    all_new
}

/// Puts a oneof's numbers into the set, and stops the build if one is there already.
pub const fn claim_numbers(taken: &mut [u32], members: &[u32]) {
    assert!(
        enter_numbers(taken, members),
        "a member of this oneof has the number of another field: give each its own"
    );
}
