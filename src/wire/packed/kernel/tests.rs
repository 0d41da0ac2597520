//! Each kernel against the byte loop, at every length and at every distance from the buffer's end.

#![allow(unsafe_code)]

use std::vec::Vec;

use fastrand::Rng;

use super::output::{Decoded, Lanes};
use super::{best, portable};
use crate::wire::varint;

type Kernel = fn(&[u8], usize, &mut Lanes) -> Decoded;

/// A kernel, its twin, the size of its lanes, and what the specification makes of a varint's bits.
type Variant = ([Kernel; 2], usize, fn(u64) -> u64);

const VARIANTS: [Variant; 4] = [
    (
        [best::decode::<4, false>, portable::decode::<4, false>],
        4,
        |n| n & 0xffff_ffff,
    ),
    (
        [best::decode::<8, false>, portable::decode::<8, false>],
        8,
        |n| n,
    ),
    (
        [best::decode::<4, true>, portable::decode::<4, true>],
        4,
        |n| ((n as u32 >> 1) ^ (n as u32 & 1).wrapping_neg()).into(),
    ),
    (
        [best::decode::<8, true>, portable::decode::<8, true>],
        8,
        |n| (n >> 1) ^ (n & 1).wrapping_neg(),
    ),
];

/// All the lanes that `kernel` gives for the first `len` bytes of `buffer`.
fn lanes_of(kernel: Kernel, buffer: &[u8], len: usize) -> Vec<u8> {
    let (mut all, mut pos) = (Vec::new(), 0);
    while pos < len {
        let mut lanes = Lanes::new([0; WORDS]);
        let decoded = kernel(&buffer[pos..], len - pos, &mut lanes);
        // SAFETY: they were zeroed, and a kernel writes only initialised bytes.
        let lanes = unsafe { lanes.assume_init() };
        all.extend(&zerocopy::IntoBytes::as_bytes(&lanes)[..decoded.written()]);
        assert!(decoded.consumed() > 0);
        pos += decoded.consumed();
    }
    assert_eq!(pos, len);
    all
}

const WORDS: usize = size_of::<Lanes>() / 8;

/// A run of `len` bytes, whose varints have up to `longest` and may be padded or overflow.
fn run(rng: &mut Rng, len: usize, longest: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < len {
        let size = if rng.bool() {
            1
        } else {
            rng.usize(1..=longest)
        };
        bytes.extend((1..size.min(len - bytes.len())).map(|_| rng.u8(0x80..)));
        bytes.push(rng.u8(..0x80));
    }
    bytes
}

#[test]
fn every_kernel_reads_a_run_as_the_byte_loop_does() {
    let mut rng = Rng::with_seed(3);
    for len in (0..=150).chain([255, 256, 257, 700]) {
        for after in (0..=50).step_by(if len < 70 { 1 } else { 7 }) {
            let longest = rng.choice([1, 2, 4, 5, 8, 9, 10, 10]).unwrap();
            let mut buffer = run(&mut rng, len, longest);
            buffer.extend((0..after).map(|_| rng.u8(..) | 0x40));
            let (mut rest, mut numbers) = (&buffer[..len], Vec::new());
            while let Some((number, size)) = varint::decode(rest) {
                numbers.push(number);
                rest = &rest[size..];
            }
            for (kernels, size, meaning) in VARIANTS {
                let lane = |&number| meaning(number).to_le_bytes().into_iter().take(size);
                let expected: Vec<u8> = numbers.iter().flat_map(lane).collect();
                for kernel in kernels {
                    assert_eq!(
                        lanes_of(kernel, &buffer, len),
                        expected,
                        "{buffer:x?} {len}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_malformed_run_gives_whole_lanes_and_comes_to_an_end() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let high = rng.choice([50, 90, 100]).unwrap();
        let byte = |rng: &mut Rng| rng.u8(..0x80) | if rng.u8(..100) < high { 0x80 } else { 0 };
        let buffer: Vec<u8> = (0..rng.usize(..400)).map(|_| byte(&mut rng)).collect();
        let len = rng.usize(..=buffer.len());
        for (kernels, size, _) in VARIANTS {
            for kernel in kernels {
                let lanes = lanes_of(kernel, &buffer, len).len();
                assert!(lanes % size == 0 && lanes <= len * size);
            }
        }
    }
}

#[test]
fn a_processor_with_vectors_gets_the_vector_kernel() {
    #[cfg(target_arch = "x86_64")]
    let has_avx2 = cfg!(feature = "std") && std::is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    let has_avx2 = false;
    let expected = match () {
        () if has_avx2 || cfg!(target_feature = "avx2") => "avx2",
        () if cfg!(all(target_arch = "aarch64", target_endian = "little")) => "neon",
        () => "portable",
    };
    assert_eq!(super::name(), expected);
}
