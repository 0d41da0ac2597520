//! Messages that are mostly packed varints.

use bench_prost::nodes::{Block, History};
use bench_prost::shapes::{Figure, Sheet};
use fastrand::Rng;

use super::draw::{list, number, word};

/// 8,000 points, as in a block of OpenStreetMap. Points come in edits: within one, ids follow each
/// other, places are near, and the time and the user stay; between two, all of them jump.
pub fn block(rng: &mut Rng) -> Block {
    let (mut block, mut history) = (Block::default(), History::default());
    for point in 0..8000 {
        let starts_edit = point == 0 || rng.u8(..6) == 0;
        let mut step = |near: i64, far: i64| match starts_edit {
            true => rng.i64(-far..=far),
            false => rng.i64(-near..=near),
        };
        block.latitudes.push(step(6000, 2_000_000));
        block.longitudes.push(step(9000, 3_000_000));
        history.timestamps.push(step(0, 300_000_000));
        history.changesets.push(step(0, 100_000_000));
        history.users.push(step(0, 10_000_000) as i32);
        history.versions.push(number(rng, 3) as i32);
        block.ids.push(match point {
            0 => rng.i64(1 << 32..1 << 34),
            _ if starts_edit => number(rng, 20) as i64,
            _ => 1,
        });
        if rng.u8(..12) == 0 {
            let strings = 2 * rng.usize(1..5);
            block.tags.extend(list(strings, || number(rng, 11) as i32));
        }
        block.tags.push(0);
    }
    block.history = Some(history);
    block
}

pub fn sheet(rng: &mut Rng) -> Sheet {
    Sheet {
        name: word(rng, 4, 14),
        figures: list(rng.usize(20..800), || figure(rng)),
    }
}

/// Most outlines have a few points and some have a hundred. A quarter of the numbers take two bytes.
fn figure(rng: &mut Rng) -> Figure {
    let bits = if rng.u8(..8) == 0 { 7 } else { 4 };
    let points = number(rng, bits) as usize;
    Figure {
        id: number(rng, 34),
        tags: list(2 * rng.usize(1..7), || number(rng, 8) as u32),
        kind: rng.u32(1..=3),
        outline: list(2 * points + 1, || number(rng, 9) as u32),
    }
}
