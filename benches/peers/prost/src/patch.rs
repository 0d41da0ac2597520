//! The edit of the `redact` example as prost makes it: decode, edit, encode.

use anyhow::Result;
use prost::Message;

use crate::traces::{
    AnyValue, ExportTraceServiceRequest, KeyValue, any_value::Value, span::SpanKind,
};

pub fn redact(bytes: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let mut request = ExportTraceServiceRequest::decode(bytes)?;
    for batch in &mut request.resource_spans {
        batch
            .resource
            .get_or_insert_default()
            .attributes
            .push(KeyValue {
                key: "gateway.name".to_owned(),
                value: text("edge-1"),
                ..KeyValue::default()
            });
        for scope in &mut batch.scope_spans {
            scope
                .spans
                .retain(|span| span.kind != SpanKind::Internal as i32);
            let attributes = scope.spans.iter_mut().flat_map(|span| &mut span.attributes);
            for secret in attributes.filter(|attribute| attribute.key == "db.query.text") {
                secret.value = text("[redacted]");
            }
        }
    }
    Ok(request.encode(out)?)
}

fn text(text: &str) -> Option<AnyValue> {
    Some(AnyValue {
        value: Some(Value::StringValue(text.to_owned())),
    })
}
