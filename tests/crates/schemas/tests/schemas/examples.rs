//! The structs that the examples have written by hand fit the real schemas.

use wireview::reflect::{MessageType, Schema, incompatibilities};
use wireview_test_schemas::descriptor_set;

#[allow(dead_code, reason = "only the types are needed")]
#[path = "../../../../../examples/redact/otlp.rs"]
mod redact;
#[allow(dead_code, reason = "only the types are needed")]
#[path = "../../../../../examples/tile/schema.rs"]
mod tile;

#[test]
fn the_example_redact_fits_otlp() {
    let schema = Schema::load(&descriptor_set("otlp")).unwrap();
    let request =
        schema.message("opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest");
    assert_eq!(
        incompatibilities(request.unwrap(), MessageType::of::<redact::Request>()),
        []
    );
}

#[test]
fn the_example_tile_fits_mapbox_both_ways() {
    let schema = Schema::load(&descriptor_set("mvt")).unwrap();
    let (theirs, ours) = (
        schema.message("vector_tile.Tile").unwrap(),
        MessageType::of::<tile::Tile>(),
    );
    assert_eq!(incompatibilities(theirs, ours), []);
    assert_eq!(incompatibilities(ours, theirs), []);
}
