use std::collections::{BTreeMap, HashSet};

use wireview::View;

#[derive(View)]
struct Types<'a> {
    #[wire(1)] byte: u8,
    #[wire(2)] short: Option<i16>,
    #[wire(3)] size: Vec<usize>,
    #[wire(4)] huge: i128,
    #[wire(5)] array: [u8; 4],
    #[wire(6)] tuple: (u32, u32),
    #[wire(7)] nested: Vec<Vec<u32>>,
    #[wire(8)] optional_list: Option<Vec<String>>,
    #[wire(9)] set: HashSet<u32>,
    #[wire(10)] boxed: Box<str>,
    #[wire(11)] borrowed: &'a u32,
    #[wire(12)] mutable: &'a mut str,
    #[wire(13)] float_key: BTreeMap<f32, u32>,
    #[wire(14)] bytes_key: BTreeMap<Vec<u8>, u32>,
    #[wire(15)] list_value: BTreeMap<u32, Vec<u32>>,
}

#[derive(View)]
enum Members {
    #[wire(1)] List(Vec<u32>),
    #[wire(2)] Optional(Option<u32>),
}

fn main() {}
