//! The messages of `shapes.proto`.

use std::collections::BTreeMap;

use wireview::bytes::Bytes;
use wireview::{Decode, Encode, Enum, UnknownFields, View, Visit};
use wireview_test_support::{Fill, ReadAll};

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain = 0,
    Sharp = 1,
    High = 300,
    Flat = -1,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Tree")]
#[rustfmt::skip]
pub struct Tree {
    #[wire(1)] pub left: Option<Box<Tree>>,
    #[wire(2)] pub right: Option<Box<Tree>>,
    #[wire(3, group)] pub limb: Option<Limb>,
    #[wire(4)] pub nums: Vec<u64>,
    #[wire(5)] pub words: Vec<String>,
    #[wire(6)] pub tones: Vec<Tone>,
    #[wire(oneof)] pub choice: Option<Choice>,
    #[wire(9)] pub sides: BTreeMap<bool, Tree>,
    #[wire(10)] pub kids: Vec<Tree>,
    #[wire(11)] pub named: BTreeMap<String, Tone>,
    #[wire(15)] pub blob: Option<Bytes>,
    #[wire(16, fixed, unpacked)] pub stamps: Vec<u32>,
    #[wire(300)] pub last: Option<i64>,
    #[wire(2050, group)] pub knot: Vec<Twig>,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Limb")]
#[rustfmt::skip]
pub struct Limb {
    #[wire(1)] pub tree: Option<Box<Tree>>,
    #[wire(2, sint, unpacked)] pub marks: Vec<i32>,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Twig")]
#[rustfmt::skip]
pub struct Twig {
    #[wire(1)] pub tree: Option<Box<Tree>>,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Choice {
    #[wire(7)] Branch(Box<Tree>),
    #[wire(8)] Tone(Tone),
    #[wire(17)] Text(String),
    #[wire(18, group)] Twig(Twig),
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Strict")]
#[rustfmt::skip]
pub struct Strict {
    #[wire(1, required)] pub id: i32,
    #[wire(2)] pub next: Option<Box<Strict>>,
    #[wire(3)] pub list: Vec<Strict>,
    #[wire(4)] pub by_key: BTreeMap<i32, Strict>,
    #[wire(oneof)] pub either: Option<Either>,
    #[wire(7)] pub holder: Option<Holder>,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Either {
    #[wire(5)] Inner(Box<Strict>),
    #[wire(6)] Flag(bool),
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Holder")]
#[rustfmt::skip]
pub struct Holder {
    #[wire(1, required)] pub part: Part,
    #[wire(2, required)] pub tone: Tone,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Part")]
#[rustfmt::skip]
pub struct Part {
    #[wire(1, required)] pub name: String,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Lists")]
#[rustfmt::skip]
pub struct Lists {
    #[wire(1)] pub inner: Option<Box<Lists>>,
    #[wire(2)] pub uint64s: Vec<u64>,
    #[wire(3)] pub uint32s: Vec<u32>,
    #[wire(4)] pub int64s: Vec<i64>,
    #[wire(5)] pub int32s: Vec<i32>,
    #[wire(6, sint)] pub sint64s: Vec<i64>,
    #[wire(7, sint)] pub sint32s: Vec<i32>,
    #[wire(8)] pub bools: Vec<bool>,
    #[wire(9, fixed)] pub sfixed32s: Vec<i32>,
    #[wire(10, fixed)] pub sfixed64s: Vec<i64>,
    #[wire(11)] pub floats: Vec<f32>,
    #[wire(12)] pub text: Option<String>,
    #[wire(13)] pub number: Option<u64>,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Edge {
    #[wire(63, sint)] EdgeNumber(i32),
    #[wire(80)] EdgeHuge(Box<Huge>),
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "shapes.Huge")]
#[rustfmt::skip]
pub struct Huge {
    #[wire(1)] pub f1: Option<String>,
    #[wire(2, required)] pub f2: u32,
    #[wire(3)] pub f3: Option<Tone>,
    #[wire(4)] pub f4: Option<Box<Huge>>,
    #[wire(5, fixed)] pub f5: Option<u64>,
    #[wire(6)] pub f6: Option<bool>,
    #[wire(7)] pub f7: Option<i32>,
    #[wire(8)] pub f8: Option<String>,
    #[wire(9, sint, unpacked)] pub f9: Vec<i64>,
    #[wire(10)] pub f10: Option<Tone>,
    #[wire(11)] pub f11: Option<Box<Huge>>,
    #[wire(12, fixed)] pub f12: Option<u64>,
    #[wire(13)] pub f13: Option<bool>,
    #[wire(14)] pub f14: Option<i32>,
    #[wire(15)] pub f15: Option<String>,
    #[wire(16, sint, unpacked)] pub f16: Vec<i64>,
    #[wire(17)] pub f17: Option<Tone>,
    #[wire(18)] pub f18: Option<Box<Huge>>,
    #[wire(19, fixed)] pub f19: Option<u64>,
    #[wire(20)] pub f20: Option<bool>,
    #[wire(21)] pub f21: Option<i32>,
    #[wire(22)] pub f22: Option<String>,
    #[wire(23, sint, unpacked)] pub f23: Vec<i64>,
    #[wire(24)] pub f24: Option<Tone>,
    #[wire(25)] pub f25: Option<Box<Huge>>,
    #[wire(26, fixed)] pub f26: Option<u64>,
    #[wire(27)] pub f27: Option<bool>,
    #[wire(28)] pub f28: Option<i32>,
    #[wire(29)] pub f29: Option<String>,
    #[wire(30, sint, unpacked)] pub f30: Vec<i64>,
    #[wire(31)] pub f31: Option<Tone>,
    #[wire(32)] pub f32: Option<Box<Huge>>,
    #[wire(33, fixed)] pub f33: Option<u64>,
    #[wire(34)] pub f34: Option<bool>,
    #[wire(35)] pub f35: Option<i32>,
    #[wire(36)] pub f36: Option<String>,
    #[wire(37, sint, unpacked)] pub f37: Vec<i64>,
    #[wire(38)] pub f38: Option<Tone>,
    #[wire(39)] pub f39: Option<Box<Huge>>,
    #[wire(40, fixed)] pub f40: Option<u64>,
    #[wire(41)] pub f41: Option<bool>,
    #[wire(42)] pub f42: Option<i32>,
    #[wire(43)] pub f43: Option<String>,
    #[wire(44, sint, unpacked)] pub f44: Vec<i64>,
    #[wire(45)] pub f45: Option<Tone>,
    #[wire(46)] pub f46: Option<Box<Huge>>,
    #[wire(47, fixed)] pub f47: Option<u64>,
    #[wire(48)] pub f48: Option<bool>,
    #[wire(49)] pub f49: Option<i32>,
    #[wire(50)] pub f50: Option<String>,
    #[wire(51, sint, unpacked)] pub f51: Vec<i64>,
    #[wire(52)] pub f52: Option<Tone>,
    #[wire(53)] pub f53: Option<Box<Huge>>,
    #[wire(54, fixed)] pub f54: Option<u64>,
    #[wire(55)] pub f55: Option<bool>,
    #[wire(56)] pub f56: Option<i32>,
    #[wire(57)] pub f57: Option<String>,
    #[wire(58, sint, unpacked)] pub f58: Vec<i64>,
    #[wire(59)] pub f59: Option<Tone>,
    #[wire(60)] pub f60: Option<Box<Huge>>,
    #[wire(61, fixed)] pub f61: Option<u64>,
    #[wire(62)] pub f62: Option<bool>,
    #[wire(oneof)] pub edge: Option<Edge>,
    #[wire(64)] pub f64: Option<String>,
    #[wire(65, sint, unpacked)] pub f65: Vec<i64>,
    #[wire(66, required)] pub f66: u32,
    #[wire(67)] pub f67: Option<Box<Huge>>,
    #[wire(68, fixed)] pub f68: Option<u64>,
    #[wire(69)] pub f69: Option<bool>,
    #[wire(70)] pub f70: Option<i32>,
    #[wire(71)] pub f71: Option<String>,
    #[wire(72, sint, unpacked)] pub f72: Vec<i64>,
    #[wire(unknown)] pub unknown_fields: UnknownFields,
}
