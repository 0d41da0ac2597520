//! Two ways to add up every field of a tile: numbers by their bits, and strings by their length.

use wireview::{Enum, Result, Unread, View};

use crate::schema::{
    Feature, FeatureVisitor, Layer, LayerView, LayerVisitor, Shape, Tile, TileView, TileVisitor,
    Value, ValueVisitor,
};

struct Total(u64);

impl Total {
    fn add(&mut self, number: impl Into<u64>) {
        self.0 = self.0.wrapping_add(number.into());
    }
}

pub fn by_views(tile: &[u8]) -> Result<u64> {
    let mut total = Total(0);
    for layer in TileView::parse(tile)?.layers() {
        add_layer(layer?, &mut total)?;
    }
    Ok(total.0)
}

fn add_layer(layer: LayerView<'_>, total: &mut Total) -> Result<()> {
    total.add(layer.name()?.len() as u64);
    total.add(layer.version());
    total.add(layer.extent().unwrap_or(0));
    for feature in layer.features() {
        let feature = feature?;
        total.add(feature.id().unwrap_or(0));
        total.add(feature.shape().map_or(0, Enum::number) as u64);
        feature.tags()?.iter().for_each(|tag| total.add(tag));
        feature
            .geometry()?
            .iter()
            .for_each(|value| total.add(value));
    }
    for key in layer.keys() {
        total.add(key?.len() as u64);
    }
    for value in layer.values() {
        let value = value?;
        total.add(value.string_value()?.map_or(0, str::len) as u64);
        total.add(value.float_value().map_or(0, f32::to_bits));
        total.add(value.double_value().map_or(0, f64::to_bits));
        total.add(value.int_value().unwrap_or(0) as u64);
        total.add(value.uint_value().unwrap_or(0));
        total.add(value.sint_value().unwrap_or(0) as u64);
        total.add(value.bool_value().unwrap_or(false));
    }
    Ok(())
}

pub fn by_visitor(tile: &[u8]) -> Result<u64> {
    let mut total = Total(0);
    Unread::<Tile>::new(tile)?.visit(&mut total)?;
    Ok(total.0)
}

/// For each field, a method that adds this number to the total.
macro_rules! add {
    ($($field:ident($value:ident: $ty:ty) => $number:expr,)*) => {$(
        fn $field(&mut self, $value: $ty) -> Result<()> {
            self.add($number);
            Ok(())
        }
    )*};
}

impl<'a> TileVisitor<'a> for Total {
    fn layers(&mut self, layer: Unread<'a, Layer>) -> Result<()> {
        layer.visit(self)
    }
}

impl<'a> LayerVisitor<'a> for Total {
    fn features(&mut self, feature: Unread<'a, Feature>) -> Result<()> {
        feature.visit(self)
    }

    fn values(&mut self, value: Unread<'a, Value>) -> Result<()> {
        value.visit(self)
    }

    add! {
        name(name: &str) => name.len() as u64,
        keys(key: &str) => key.len() as u64,
        extent(extent: u32) => extent,
        version(version: u32) => version,
    }
}

impl FeatureVisitor<'_> for Total {
    add! {
        id(id: u64) => id,
        tags(tag: u32) => tag,
        shape(shape: Shape) => shape.number() as u64,
        geometry(value: u32) => value,
    }
}

impl ValueVisitor<'_> for Total {
    add! {
        string_value(text: &str) => text.len() as u64,
        float_value(number: f32) => number.to_bits(),
        double_value(number: f64) => number.to_bits(),
        int_value(number: i64) => number as u64,
        uint_value(number: u64) => number,
        sint_value(number: i64) => number as u64,
        bool_value(truth: bool) => truth,
    }
}
