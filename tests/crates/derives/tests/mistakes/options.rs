use std::collections::BTreeMap;

use wireview::{UnknownFields, View};

#[derive(View)]
enum Pick {
    #[wire(20)] First(u32),
    #[wire(21, view = NamesView)] Second(String),
}

#[derive(View)]
struct Options {
    #[wire(1, sint)] unsigned: u32,
    #[wire(2, fixed)] float: f32,
    #[wire(3, group)] text: String,
    #[wire(4, string)] number: u32,
    #[wire(5, sint)] map: BTreeMap<i32, i32>,
    #[wire(6, key = sint)] list: Vec<i32>,
    #[wire(7, value = fixed)] strings: BTreeMap<i32, String>,
    #[wire(8, required)] optional: Option<u32>,
    #[wire(9, required)] repeated: Vec<u32>,
    #[wire(10, unpacked)] names: Vec<String>,
    #[wire(11, default = 1)] implicit: u32,
    #[wire(12, default = 1)] message: Option<Box<Options>>,
    #[wire(13, oneof, sint)] pick: Option<Pick>,
    #[wire(oneof)] picks: Vec<Pick>,
    #[wire(unknown)] bytes: Vec<u8>,
    #[wire(unknown)] second: UnknownFields,
}

#[derive(View)]
struct Names {
    #[wire(1, name = "taken")] first: u32,
    #[wire(2)] taken: u32,
    #[wire(3)] two_words: u32,
    #[wire(4, json_name = "twoWords")] other: u32,
    #[wire(5, group)] groups: BTreeMap<u32, Names>,
}

fn main() {}
