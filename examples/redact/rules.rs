//! Drops internal spans, hides database queries and stamps each resource, without decoding.
//!
//! Each level names the fields that it changes, and copies the others from its view. Nothing happens
//! until the outermost one is encoded, and then in one pass with no allocation but the output.

use wireview::{Edit, EncodeAs, Iter, Result, build};

use super::otlp::{
    AnyValue, KeyValue, KeyValueView, Request, RequestView, Resource, ResourceSpans,
    ResourceSpansView, ScopeSpans, ScopeSpansView, Span, SpanView,
};

const SPAN_KIND_INTERNAL: i32 = 1;
const SECRET_KEY: &str = "db.query.text";

pub fn request(request: RequestView<'_>) -> impl EncodeAs<Request<'_>> {
    let resource_spans = Iter(request.resource_spans().iter().map(|item| batch(item?)));
    build!(Request {
        resource_spans,
        ..request
    })
}

fn batch(batch: ResourceSpansView<'_>) -> Result<impl EncodeAs<ResourceSpans<'_>>> {
    let stamp = build!(KeyValue {
        key: "gateway.name",
        value: text("edge-1")
    });
    let resource = batch.resource()?.unwrap_or_default();
    Ok(build!(ResourceSpans {
        resource: build!(Resource {
            attributes: Edit::Append([stamp]),
            ..resource
        }),
        scope_spans: Iter(batch.scope_spans().iter().map(|item| item.map(scope))),
        ..batch
    }))
}

fn scope(scope: ScopeSpansView<'_>) -> impl EncodeAs<ScopeSpans<'_>> {
    // A malformed span stays in the list, so that its error ends the encoding.
    let is_kept =
        |item: &Result<SpanView>| !item.is_ok_and(|span| span.kind() == SPAN_KIND_INTERNAL);
    let spans = Iter(
        scope
            .spans()
            .iter()
            .filter(is_kept)
            .map(|item| item.map(span)),
    );
    build!(ScopeSpans { spans, ..scope })
}

fn span(span: SpanView<'_>) -> impl EncodeAs<Span<'_>> {
    let attributes = Iter(span.attributes().iter().map(|item| attribute(item?)));
    build!(Span { attributes, ..span })
}

fn attribute(attribute: KeyValueView<'_>) -> Result<impl EncodeAs<KeyValue<'_>>> {
    let value = match attribute.key()? {
        SECRET_KEY => Edit::Set(text("[redacted]")),
        _ => Edit::Keep,
    };
    Ok(build!(KeyValue { value, ..attribute }))
}

fn text(string_value: &str) -> impl EncodeAs<AnyValue<'_>> {
    build!(AnyValue { string_value })
}
