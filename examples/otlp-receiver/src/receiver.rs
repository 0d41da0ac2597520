//! The handler. It reads each batch in the buffer that it arrived in.

use std::sync::Arc;

use tonic::codec::CompressionEncoding;
use tonic::service::Routes;
use tonic::{Request, Response, Status};
use wireview::grpc::Encoded;
use wireview::{Shared, Validated, validated};

use super::otlp::trace_service_server::{TraceService, TraceServiceServer};
use super::otlp::{
    ExportTraceServiceRequest, ExportTraceServiceResponse, ResourceSpansView, any_value,
};
use crate::serve::Tally;

pub fn routes(tally: Arc<Tally>) -> Routes {
    let server = TraceServiceServer::new(Receiver(tally));
    Routes::new(server.accept_compressed(CompressionEncoding::Gzip))
}

struct Receiver(Arc<Tally>);

#[tonic::async_trait]
impl TraceService for Receiver {
    async fn export(
        &self,
        request: Request<Shared<ExportTraceServiceRequest>>,
    ) -> Result<Response<Encoded<ExportTraceServiceResponse>>, Status> {
        // Checking first means that a malformed batch is not half counted.
        let batch = validated(request.get_ref().view())?;
        for process in batch.resource_spans() {
            let counts = process
                .scope_spans()
                .iter()
                .map(|library| library.spans().len());
            self.0.add(service_name(process), counts.sum());
        }
        Ok(Response::new(ExportTraceServiceResponse::default().into()))
    }
}

fn service_name(process: Validated<ResourceSpansView<'_>>) -> Option<&str> {
    let attributes = process.resource()?.attributes().iter();
    let mut named = attributes.filter(|attribute| attribute.key() == "service.name");
    named.find_map(|attribute| attribute.value()?.value().and_then(text))
}

fn text(value: any_value::ValidatedValueView<'_>) -> Option<&str> {
    #[allow(unreachable_patterns, reason = "OTLP's whole schema has more members")]
    match value {
        any_value::ValidatedValueView::StringValue(text) => Some(text),
        _ => None,
    }
}
