//! Safe code that misuses the hidden items gets wrong answers, and nothing worse.

use std::{hint::black_box, panic::catch_unwind, str};

use fastrand::Rng;
use wireview::__private::Slot;
use wireview::View;
use wireview_test_oracle::shapes::{ListsView, TreeView};
use wireview_test_oracle::write::{len, number};

/// A slot with any bits, taken from the field `number` of a real view.
fn slot(bits: u64) -> Slot {
    let parts = |input: &[u8]| *ListsView::parse(input).unwrap().__parts().1;
    let (empty, set) = (parts(b""), parts(&number(13, 0, bits)));
    let mut changed = set.iter().zip(empty).filter(|&(set, empty)| *set != empty);
    changed.next_back().map_or(empty[0], |(set, _)| *set)
}

/// Unoptimized builds check every `get_unchecked` and `from_raw_parts`, and abort if one is wrong.
#[test]
fn a_forged_index_reads_only_the_buffer_and_gives_only_utf8() {
    const ROUNDS: usize = 3000;
    let (mut rng, mut finished, mut strings) = (Rng::with_seed(1), 0, 0);
    for _ in 0..ROUNDS {
        let byte = |_| {
            rng.choice([0x08, 0x22, 0x2a, 0x01, 0x05, 0x80, 0xe5, 0xff])
                .unwrap()
        };
        let input = len(99, &Vec::from_iter((0..150).map(byte)));
        let real = TreeView::parse(&input).unwrap();
        let (source, mut index) = (real.__parts().0, *real.__parts().1);
        let flags = rng.u64(..) & 0xc000_0000_8000_0000;
        let mut half = || [rng.u64(..170), rng.u64(..5), 0x7fff_ffff][rng.usize(..3)];
        index.fill(slot(half() | (half() << 32) | flags));
        let forged = TreeView::__new(source, index);

        let within =
            |part: &[u8]| part.is_empty() || part.as_ptr_range().end <= input.as_ptr_range().end;
        // A panic is allowed too. Each accessor has its own turn, so that one does not hide the others.
        let _ =
            catch_unwind(|| black_box(forged.nums().map(|nums| nums.iter().take(300).max()).ok()));
        let _ = catch_unwind(|| black_box(forged.left().is_ok()));
        assert!(forged.blob().is_none_or(within));
        if let Ok(words) =
            catch_unwind(|| Vec::from_iter(forged.words().iter().take(300).flatten()))
        {
            assert!(
                words
                    .iter()
                    .all(|word| within(word.as_bytes()) && str::from_utf8(word.as_bytes()).is_ok())
            );
            finished += 1;
            strings += words.iter().filter(|word| !word.is_empty()).count();
        }
    }
    assert!(
        finished > ROUNDS * 9 / 10 && strings > 20,
        "{finished} {strings}"
    );
}
