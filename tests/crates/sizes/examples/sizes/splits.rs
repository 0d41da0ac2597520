//! The split messages of `tests/cases/hostile`, at any size and with more copies of their trees.
//!
//! Each byte of these is costly, so they take a tenth of the size that they are given.

use wireview::{Decode, Encode, View};
use wireview_test_support::ReadAll;

use crate::inputs::{Input, Verdict};

const SPLITS_14: &[u8] = include_bytes!("../../../../cases/hostile/splits_14.binpb");
const SPLITS_64: &[u8] = include_bytes!("../../../../cases/hostile/splits_64.binpb");
const SPLIT_GROUPS: &[u8] = include_bytes!("../../../../cases/hostile/split_groups.binpb");

macro_rules! tree {
    ($name:ident, $x:tt, $($field:ident $number:tt)*) => {
        #[derive(View, Encode, Decode, ReadAll)]
        pub struct $name {
            $(#[wire($number)] $field: Option<Box<$name>>,)*
            #[wire($x)]
            x: i32,
        }
    };
}

tree!(N14, 15, f1 1 f2 2 f3 3 f4 4 f5 5 f6 6 f7 7 f8 8 f9 9 f10 10 f11 11 f12 12 f13 13 f14 14);
tree!(N64, 65,
    f1 1 f2 2 f3 3 f4 4 f5 5 f6 6 f7 7 f8 8 f9 9 f10 10 f11 11
    f12 12 f13 13 f14 14 f15 15 f16 16 f17 17 f18 18 f19 19 f20 20 f21 21 f22 22
    f23 23 f24 24 f25 25 f26 26 f27 27 f28 28 f29 29 f30 30 f31 31 f32 32 f33 33
    f34 34 f35 35 f36 36 f37 37 f38 38 f39 39 f40 40 f41 41 f42 42 f43 43 f44 44
    f45 45 f46 46 f47 47 f48 48 f49 49 f50 50 f51 51 f52 52 f53 53 f54 54 f55 55
    f56 56 f57 57 f58 58 f59 59 f60 60 f61 61 f62 62 f63 63 f64 64
);

#[derive(View, Encode, Decode, ReadAll)]
pub struct D {
    #[wire(1, group)]
    l: Option<Box<D>>,
    #[wire(2, group)]
    r: Option<Box<D>>,
    #[wire(3)]
    nums: Vec<i32>,
    #[wire(4, group)]
    kids: Vec<D>,
}

/// Copies of a tree, with about `size` bytes of small fields between them.
fn interleave(tree: &[u8], copies: usize, field: &[u8], size: usize) -> Vec<u8> {
    let filler = field.repeat(size / field.len() / (copies - 1));
    vec![tree; copies].join(&filler[..])
}

fn splits_14(copies: usize, size: usize) -> Vec<u8> {
    interleave(&SPLITS_14[..10_822], copies, b"\x78\x01", size)
}

fn splits_64(copies: usize, size: usize) -> Vec<u8> {
    interleave(&SPLITS_64[..18_065], copies, b"\x88\x04\x01", size)
}

/// An element of `kids`.
fn kid(fields: &[u8]) -> Vec<u8> {
    [b"\x23", fields, b"\x24"].concat()
}

/// Twenty levels, each with a tree of groups before the next and further copies after it.
fn twenty_levels(copies: usize) -> Vec<u8> {
    let tree = &SPLIT_GROUPS[..1020];
    (0..20).fold(Vec::new(), |inner, _| {
        [tree, &kid(&inner), &tree.repeat(copies - 1)].concat()
    })
}

fn split_groups(copies: usize, size: usize) -> Vec<u8> {
    let one = kid(&twenty_levels(copies));
    one.repeat(size.div_ceil(one.len()))
}

/// Panics unless two copies make the files themselves.
pub fn assert_shapes_are_those_of_the_files() {
    assert!(splits_14(2, 180_000) == SPLITS_14);
    assert!(splits_64(2, 24_000) == SPLITS_64);
    assert!(twenty_levels(2) == SPLIT_GROUPS);
}

macro_rules! rows {
    ($make:ident) => {
        rows!($make, 2 Valid, 3 Valid, 4 Valid, 5 Scattered, 6 Scattered)
    };
    ($make:ident, $($copies:literal $verdict:ident),*) => {
        &[$(Input {
            name: concat!("a tenth: `", stringify!($make), "`, ", $copies, " copies"),
            make: |size| $make($copies, size / 10),
            verdict: Verdict::$verdict,
        }),*]
    };
}

pub const OF_N14: &[Input] = rows!(splits_14);
pub const OF_N64: &[Input] = rows!(splits_64);
pub const OF_D: &[Input] = rows!(split_groups);
