//! Large inputs from a few bytes. Costly ones have many messages that are split many times, with
//! many small fields between the fragments, and mutating raw bytes would never get there.

use arbitrary::Arbitrary;
use wireview_test_oracle::write::{group, len, number};

const MAX_LEN: usize = 24 << 10;

/// One step in building an input from the inside out.
#[derive(Arbitrary, Debug)]
pub enum Step {
    /// Adds a full tree of empty messages. The bits of `ways` pick its fields.
    Tree { ways: u8, levels: u8 },
    /// Adds small fields: known, unknown, or empty elements.
    Filler { kind: u8, count: u8 },
    /// Repeats what there is, which splits every singular message in it.
    Repeat(u8),
    /// Puts it one level down.
    Wrap { way: u8 },
    /// Sets it aside and starts afresh.
    Push,
    /// Puts what was set aside in front of it.
    Join,
    /// Adds any byte.
    Byte(u8),
}

/// Puts a `Node` into one of the ten fields that hold one.
fn wrap(way: u8, node: &[u8]) -> Vec<u8> {
    match u32::from(way % 10) + 1 {
        field @ (5 | 6) => group(field, node),
        10 => len(10, &len(2, node)),
        field => len(field, node),
    }
}

fn tree(ways: u8, levels: u8) -> Vec<u8> {
    let mut tree = Vec::new();
    for _ in 0..levels {
        if (tree.len() + 4) * ways.count_ones() as usize > MAX_LEN / 8 {
            break;
        }
        let picked = (0..8).filter(|way| ways >> way & 1 != 0);
        tree = picked.flat_map(|way| wrap(way, &tree)).collect();
    }
    tree
}

/// How many of the singular fields that hold a `Node` the steps use.
pub fn singular_fields(steps: &[Step]) -> u64 {
    let used = steps.iter().fold(0, |used, step| match *step {
        Step::Tree { ways, .. } => used | ways,
        Step::Wrap { way } if way % 10 < 8 => used | 1 << (way % 10),
        _ => used,
    });
    used.count_ones().into()
}

pub fn build(steps: &[Step]) -> Vec<u8> {
    let fillers = [
        number(11, 0, 1),
        number(15, 0, 1),
        group(15, &[]),
        len(9, &[]),
    ];
    let (mut input, mut aside) = (Vec::new(), Vec::new());
    for step in steps {
        let next = match *step {
            Step::Tree { ways, levels } => [&input[..], &tree(ways, levels % 12)].concat(),
            Step::Filler { kind, count } => {
                let filler =
                    fillers[usize::from(kind) % fillers.len()].repeat(8 * usize::from(count));
                [&input[..], &filler].concat()
            }
            Step::Repeat(copies) => input.repeat(2 + usize::from(copies % 6)),
            Step::Wrap { way } => wrap(way, &input),
            Step::Push => {
                aside.push(input.clone());
                Vec::new()
            }
            Step::Join => [&aside.pop().unwrap_or_default()[..], &input].concat(),
            Step::Byte(byte) => [&input[..], &[byte]].concat(),
        };
        if next.len() <= MAX_LEN {
            input = next;
        }
    }
    input
}
