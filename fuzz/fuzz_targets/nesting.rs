//! Deep and split messages, groups and map entries, whose lengths and end tags may be wrong.

#![no_main]

use arbitrary::Arbitrary;
use wireview_test_oracle::agree::Subject;
use wireview_test_oracle::write::{self, Wrap, group, len};

/// The ways into a `Tree`, known and unknown.
const WAYS: [Wrap; 8] = [
    |tree| len(1, tree),
    |tree| len(2, tree),
    |tree| len(7, tree),
    |tree| len(10, tree),
    |tree| len(9, &len(2, tree)),
    |tree| group(3, &len(1, tree)),
    |tree| group(18, &len(1, tree)),
    |tree| group(99, tree),
];

/// One step in building an input from the inside out.
#[derive(Arbitrary, Debug)]
enum Step {
    /// Puts what there is one level down.
    Wrap { way: u8 },
    /// Puts it many levels down.
    Bury { way: u8, levels: u8 },
    /// Puts it after a length that may be off or padded.
    Claim { number: u8, excess: i8, padding: u8 },
    /// Puts it between two group tags that may not match.
    Bracket { start: u8, end: u8 },
    /// Sets it aside and starts afresh.
    Push,
    /// Puts what was set aside in front of it.
    Join,
    /// Repeats it, which splits every singular message in it.
    Double,
    /// Adds an element to a list, whose order shows how fragments were merged.
    Mark(u8),
    /// Adds any byte.
    Byte(u8),
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let (mut input, mut aside) = (Vec::new(), Vec::new());
    let wrap = |way: u8, tree: &[u8]| WAYS[usize::from(way) % WAYS.len()](tree);
    for step in steps {
        input = match step {
            _ if input.len() > 600 => break,
            Step::Wrap { way } => wrap(way, &input),
            Step::Bury { way, levels } => (0..levels % 104).fold(input, |tree, _| wrap(way, &tree)),
            Step::Claim {
                number,
                excess,
                padding,
            } => {
                let claim = (input.len() as u64).wrapping_add_signed((excess / 32).into());
                [
                    write::tag((number % 20).into(), 2),
                    write::padded(claim, (padding % 7).into()),
                    input,
                ]
                .concat()
            }
            Step::Bracket { start, end } => [
                write::tag((start % 20).into(), 3),
                input,
                write::tag((end % 20).into(), 4),
            ]
            .concat(),
            Step::Push => {
                aside.push(input);
                Vec::new()
            }
            Step::Join => [aside.pop().unwrap_or_default(), input].concat(),
            Step::Double => input.repeat(2),
            Step::Mark(value) => [input, write::number(4, 0, value.into())].concat(),
            Step::Byte(byte) => [input, vec![byte]].concat(),
        };
    }
    Subject::named("shapes.Tree").check(&input);
});
