//! The patch workload as prost does it: decode, edit, encode.

use anyhow::Result;
use bench_suite::redaction::{DROPPED_KIND, REDACTED, SECRET_KEY, STAMP_KEY, STAMP_VALUE};
use prost::Message;

use crate::traces::{AnyValue, ExportTraceServiceRequest, KeyValue, any_value::Value};

pub fn redact(bytes: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let mut request = ExportTraceServiceRequest::decode(bytes)?;
    for batch in &mut request.resource_spans {
        batch
            .resource
            .get_or_insert_default()
            .attributes
            .push(KeyValue {
                key: STAMP_KEY.to_owned(),
                value: text(STAMP_VALUE),
                ..KeyValue::default()
            });
        for scope in &mut batch.scope_spans {
            scope.spans.retain(|span| span.kind != DROPPED_KIND);
            let attributes = scope.spans.iter_mut().flat_map(|span| &mut span.attributes);
            for secret in attributes.filter(|attribute| attribute.key == SECRET_KEY) {
                secret.value = text(REDACTED);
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
