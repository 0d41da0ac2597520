//! The messages of `tests/cases/wire/cases2.proto`.

use std::collections::BTreeMap;

use wireview::{Decode, Encode, Enum, UnknownFields, View, Visit};

use crate::{Fill, ReadAll};

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(name = "cases2.Color")]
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

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(name = "cases2.Level")]
pub enum Level {
    #[wire(name = "LEVEL_LOW")]
    Low = 10,
    #[wire(name = "LEVEL_HIGH")]
    High = 20,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.Empty")]
pub struct Empty {
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.Node")]
pub struct Node {
    #[wire(1)]
    pub id: Option<i32>,
    #[wire(2)]
    pub label: Option<String>,
    #[wire(3)]
    pub child: Option<Box<Node>>,
    #[wire(4, unpacked)]
    pub nums: Vec<i32>,
    #[wire(5)]
    pub kids: Vec<Node>,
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
    Enum(Color),
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.All.Frame")]
pub struct Frame {
    #[wire(1)]
    pub width: Option<i32>,
    #[wire(2)]
    pub note: Option<String>,
    #[wire(3, unpacked)]
    pub marks: Vec<i32>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.All.Row")]
pub struct Row {
    #[wire(1)]
    pub cell: Option<i32>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.All")]
pub struct All {
    #[wire(1)]
    pub f_int32: Option<i32>,
    #[wire(2)]
    pub f_int64: Option<i64>,
    #[wire(3)]
    pub f_uint32: Option<u32>,
    #[wire(4)]
    pub f_uint64: Option<u64>,
    #[wire(5, sint)]
    pub f_sint32: Option<i32>,
    #[wire(6, sint)]
    pub f_sint64: Option<i64>,
    #[wire(7, fixed)]
    pub f_fixed32: Option<u32>,
    #[wire(8, fixed)]
    pub f_fixed64: Option<u64>,
    #[wire(9, fixed)]
    pub f_sfixed32: Option<i32>,
    #[wire(10, fixed)]
    pub f_sfixed64: Option<i64>,
    #[wire(11)]
    pub f_float: Option<f32>,
    #[wire(12)]
    pub f_double: Option<f64>,
    #[wire(13)]
    pub f_bool: Option<bool>,
    #[wire(14)]
    pub f_string: Option<String>,
    #[wire(15)]
    pub f_bytes: Option<Vec<u8>>,
    #[wire(16)]
    pub f_enum: Option<Color>,
    #[wire(17)]
    pub node: Option<Node>,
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
    pub packed_enum: Vec<Color>,
    #[wire(26, unpacked)]
    pub unpacked_int32: Vec<i32>,
    #[wire(27, unpacked)]
    pub unpacked_enum: Vec<Color>,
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
    pub map_uint32_enum: BTreeMap<u32, Color>,
    #[wire(oneof)]
    pub pick: Option<Pick>,
    #[wire(60, group)]
    pub frame: Option<Frame>,
    #[wire(61, group)]
    pub row: Vec<Row>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.Defaults")]
pub struct Defaults {
    #[wire(1, default = -7)]
    pub d_int32: Option<i32>,
    #[wire(2, default = u64::MAX)]
    pub d_uint64: Option<u64>,
    #[wire(3, default = f64::NEG_INFINITY)]
    pub d_double: Option<f64>,
    #[wire(4, default = true)]
    pub d_bool: Option<bool>,
    #[wire(5, default = "café")]
    pub d_string: Option<String>,
    #[wire(6, default = b"\0\xff")]
    pub d_bytes: Option<Vec<u8>>,
    #[wire(7, default = Color::Blue)]
    pub d_enum: Option<Color>,
    #[wire(8)]
    pub d_level: Option<Level>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}

#[derive(View, Visit, Encode, Decode, ReadAll, Fill, Clone, Debug, Default, PartialEq)]
#[wire(name = "cases2.Needs")]
pub struct Needs {
    #[wire(1, required)]
    pub id: i32,
    #[wire(2, required)]
    pub name: String,
    #[wire(3)]
    pub next: Option<Box<Needs>>,
    #[wire(unknown)]
    pub unknown_fields: UnknownFields,
}
