//! Drops internal spans, hides database queries and stamps each resource, without decoding.
//!
//! Each level is a patch whose changes hold the patches of the level below. Nothing happens until
//! the outermost one is encoded, and then in one pass with no allocation but the output.

use wireview::{Edit, Encode, Iter, Result, patch};

use super::otlp::{
    AnyValue, KeyValue, KeyValueView, Request, RequestView, Resource, ResourceSpans,
    ResourceSpansView, ScopeSpans, ScopeSpansView, Span, SpanView,
};

const SPAN_KIND_INTERNAL: i32 = 1;
const SECRET_KEY: &str = "db.query.text";
const HIDDEN: AnyValue = AnyValue {
    string_value: Some("[redacted]"),
};
const STAMP: KeyValue = KeyValue {
    key: "gateway.name",
    value: Some(AnyValue {
        string_value: Some("edge-1"),
    }),
};

pub fn request(request: RequestView<'_>) -> impl Encode {
    #[derive(Encode)]
    #[wire(patches = Request)]
    struct Changes<I> {
        #[wire(1)]
        resource_spans: Iter<I>,
    }

    let batches = request.resource_spans().iter().map(|item| batch(item?));
    patch(
        request,
        Changes {
            resource_spans: Iter(batches),
        },
    )
}

fn batch(batch: ResourceSpansView<'_>) -> Result<impl Encode> {
    #[derive(Encode)]
    #[wire(patches = Resource)]
    struct Stamp {
        #[wire(1)]
        attributes: Edit<[KeyValue<'static>; 1]>,
    }

    #[derive(Encode)]
    #[wire(patches = ResourceSpans)]
    struct Changes<R, I> {
        #[wire(1)]
        resource: R,
        #[wire(2)]
        scope_spans: Iter<I>,
    }

    let stamp = Stamp {
        attributes: Edit::Append([STAMP]),
    };
    let resource = patch(batch.resource()?.unwrap_or_default(), stamp);
    let scopes = batch.scope_spans().iter().map(|item| item.map(scope));
    Ok(patch(
        batch,
        Changes {
            resource,
            scope_spans: Iter(scopes),
        },
    ))
}

fn scope(scope: ScopeSpansView<'_>) -> impl Encode {
    #[derive(Encode)]
    #[wire(patches = ScopeSpans)]
    struct Changes<I> {
        #[wire(2)]
        spans: Iter<I>,
    }

    // A malformed span stays in the list, so that its error ends the encoding.
    let kept = scope
        .spans()
        .iter()
        .filter(|item| !item.is_ok_and(|span| span.kind() == SPAN_KIND_INTERNAL));
    patch(
        scope,
        Changes {
            spans: Iter(kept.map(|item| item.map(span))),
        },
    )
}

fn span(span: SpanView<'_>) -> impl Encode {
    #[derive(Encode)]
    #[wire(patches = Span)]
    struct Changes<I> {
        #[wire(9)]
        attributes: Iter<I>,
    }

    let attributes = span.attributes().iter().map(|item| attribute(item?));
    patch(
        span,
        Changes {
            attributes: Iter(attributes),
        },
    )
}

fn attribute(attribute: KeyValueView<'_>) -> Result<impl Encode> {
    #[derive(Encode)]
    #[wire(patches = KeyValue)]
    struct Hide {
        #[wire(2)]
        value: AnyValue<'static>,
    }

    // `None` changes nothing, so kept and patched items have one type.
    let is_secret = attribute.key()? == SECRET_KEY;
    Ok(patch(
        attribute,
        is_secret.then_some(Hide { value: HIDDEN }),
    ))
}
