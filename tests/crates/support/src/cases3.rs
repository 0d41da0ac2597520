//! The messages of `tests/cases/wire/cases3.proto`.

use std::collections::BTreeMap;

use wireview::{Decode, Encode, Enum, Open, UnknownFields, View, Visit};

use crate::{Fill, ReadAll};

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(name = "cases3.Color")]
pub enum Color {
    #[wire(name = "COLOR_NONE")]
    None = 0,
    #[wire(name = "COLOR_RED")]
    Red = 1,
    #[wire(name = "COLOR_GREEN")]
    Green = 2,
    #[wire(name = "COLOR_BLUE")]
    Blue = 5,
    #[wire(name = "COLOR_BELOW")]
    Below = -3,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases3.Empty")]
pub struct Empty {
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases3.Node")]
pub struct Node {
    #[wire(1)]
    pub id: i32,
    #[wire(2)]
    pub label: String,
    #[wire(3)]
    pub child: Option<Box<Node>>,
    #[wire(4)]
    pub nums: Vec<i32>,
    #[wire(5)]
    pub kids: Vec<Node>,
    #[wire(6)]
    pub branches: BTreeMap<i32, Node>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, PartialEq)]
pub enum Pick {
    #[wire(50, name = "pick_int32")]
    Int32(i32),
    #[wire(51, name = "pick_string")]
    String(String),
    #[wire(52, name = "pick_node")]
    Node(Node),
    #[wire(53, name = "pick_other")]
    Other(Node),
    #[wire(54, name = "pick_enum")]
    Enum(Open<Color>),
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases3.All")]
pub struct All {
    #[wire(1)]
    pub f_int32: i32,
    #[wire(2)]
    pub f_int64: i64,
    #[wire(3)]
    pub f_uint32: u32,
    #[wire(4)]
    pub f_uint64: u64,
    #[wire(5, sint)]
    pub f_sint32: i32,
    #[wire(6, sint)]
    pub f_sint64: i64,
    #[wire(7, fixed)]
    pub f_fixed32: u32,
    #[wire(8, fixed)]
    pub f_fixed64: u64,
    #[wire(9, fixed)]
    pub f_sfixed32: i32,
    #[wire(10, fixed)]
    pub f_sfixed64: i64,
    #[wire(11)]
    pub f_float: f32,
    #[wire(12)]
    pub f_double: f64,
    #[wire(13)]
    pub f_bool: bool,
    #[wire(14)]
    pub f_string: String,
    #[wire(15)]
    pub f_bytes: Vec<u8>,
    #[wire(16)]
    pub f_enum: Open<Color>,
    #[wire(17)]
    pub node: Option<Node>,
    #[wire(18)]
    pub opt_int32: Option<i32>,
    #[wire(19)]
    pub opt_string: Option<String>,
    #[wire(20)]
    pub packed_int32: Vec<i32>,
    #[wire(21, sint)]
    pub packed_sint64: Vec<i64>,
    #[wire(22, fixed)]
    pub packed_fixed32: Vec<u32>,
    #[wire(23)]
    pub packed_double: Vec<f64>,
    #[wire(24)]
    pub packed_bool: Vec<bool>,
    #[wire(25)]
    pub packed_enum: Vec<Open<Color>>,
    #[wire(26, unpacked)]
    pub unpacked_int32: Vec<i32>,
    #[wire(27, unpacked)]
    pub unpacked_enum: Vec<Open<Color>>,
    #[wire(28)]
    pub strings: Vec<String>,
    #[wire(29)]
    pub blobs: Vec<Vec<u8>>,
    #[wire(30)]
    pub nodes: Vec<Node>,
    #[wire(40)]
    pub map_string_int32: BTreeMap<String, i32>,
    #[wire(41)]
    pub map_int32_node: BTreeMap<i32, Node>,
    #[wire(42)]
    pub map_uint32_enum: BTreeMap<u32, Open<Color>>,
    #[wire(43)]
    pub map_bool_string: BTreeMap<bool, String>,
    #[wire(44, key = sint)]
    pub map_sint64_bytes: BTreeMap<i64, Vec<u8>>,
    #[wire(45, key = fixed)]
    pub map_fixed64_double: BTreeMap<u64, f64>,
    #[wire(oneof)]
    pub pick: Option<Pick>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases3.Numbers")]
pub struct Numbers {
    #[wire(15)]
    pub n15: i32,
    #[wire(16)]
    pub n16: i32,
    #[wire(2047)]
    pub n2047: i32,
    #[wire(2048)]
    pub n2048: i32,
    #[wire(262143)]
    pub n262143: String,
    #[wire(262144)]
    pub n262144: Vec<i32>,
    #[wire(33554431)]
    pub n33554431: i32,
    #[wire(33554432)]
    pub n33554432: Option<Node>,
    #[wire(536870911)]
    pub n536870911: i32,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}
