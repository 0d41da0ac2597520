//! A Mapbox vector tile, version 2.
//!
//! `tests/crates/schemas/tests/schemas/examples.rs` checks these structs against the real schema.

use wireview::{Encode, Enum, View, Visit};

#[derive(View, Visit, Encode)]
pub struct Tile {
    #[wire(3)]
    pub layers: Vec<Layer>,
}

#[derive(View, Visit, Encode)]
pub struct Layer {
    #[wire(1, required)]
    pub name: String,
    #[wire(2)]
    pub features: Vec<Feature>,
    #[wire(3)]
    pub keys: Vec<String>,
    #[wire(4)]
    pub values: Vec<Value>,
    #[wire(5, default = 4096)]
    pub extent: Option<u32>,
    #[wire(15, required)]
    pub version: u32,
}

#[derive(View, Visit, Encode)]
pub struct Feature {
    #[wire(1)]
    pub id: Option<u64>,
    /// Pairs of positions in the layer's keys and values.
    #[wire(2)]
    pub tags: Vec<u32>,
    #[wire(3, name = "type")]
    pub shape: Option<Shape>,
    /// Drawing commands and their zigzag-coded arguments.
    #[wire(4)]
    pub geometry: Vec<u32>,
}

#[derive(Enum, Clone, Copy)]
pub enum Shape {
    Unknown = 0,
    Point = 1,
    LineString = 2,
    Polygon = 3,
}

#[derive(View, Visit, Encode, Default)]
pub struct Value {
    #[wire(1)]
    pub string_value: Option<String>,
    #[wire(2)]
    pub float_value: Option<f32>,
    #[wire(3)]
    pub double_value: Option<f64>,
    #[wire(4)]
    pub int_value: Option<i64>,
    #[wire(5)]
    pub uint_value: Option<u64>,
    #[wire(6, sint)]
    pub sint_value: Option<i64>,
    #[wire(7)]
    pub bool_value: Option<bool>,
}

/// A small town: a well, two streets and a square.
pub fn sample() -> Tile {
    let layer = |name: &str, shape, features: &[(&str, &[u32])]| Layer {
        name: name.into(),
        features: (0..)
            .zip(features)
            .map(|(i, (_, geometry))| Feature {
                id: Some(u64::from(i) + 1),
                tags: vec![0, i],
                shape: Some(shape),
                geometry: geometry.to_vec(),
            })
            .collect(),
        keys: vec!["name".into()],
        values: features
            .iter()
            .map(|&(name, _)| Value {
                string_value: Some(name.into()),
                ..Value::default()
            })
            .collect(),
        extent: None,
        version: 2,
    };
    let streets: [(&str, &[u32]); 2] = [
        ("High Street", &[9, 0, 4000, 18, 3000, 40, 5190, 79]),
        ("Mill Lane", &[9, 3000, 0, 10, 0, 4040]),
    ];
    Tile {
        layers: vec![
            layer("places", Shape::Point, &[("Old Well", &[9, 3200, 4200])]),
            layer("streets", Shape::LineString, &streets),
            layer(
                "squares",
                Shape::Polygon,
                &[("Market", &[9, 3100, 4100, 26, 400, 0, 0, 400, 399, 0, 15])],
            ),
        ],
    }
}
