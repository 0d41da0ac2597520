//! The handler. It reads each batch in the buffer that it arrived in.

use std::sync::Arc;

use tonic::codec::CompressionEncoding;
use tonic::service::Routes;
use tonic::{Request, Response, Status};
use wireview::grpc::Encoded;
use wireview::{Shared, View};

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
        let batch = request.get_ref().view();
        // Checking first means that a malformed batch is not half counted.
        batch.validate()?;
        for process in batch.resource_spans() {
            let process = process?;
            let mut count = 0;
            for library in process.scope_spans() {
                count += library?.spans().len();
            }
            self.0.add(service_name(process)?, count);
        }
        Ok(Response::new(ExportTraceServiceResponse::default().into()))
    }
}

fn service_name(process: ResourceSpansView<'_>) -> wireview::Result<Option<&str>> {
    for attribute in process.resource()?.unwrap_or_default().attributes() {
        let attribute = attribute?;
        if attribute.key()? == "service.name" {
            let value = attribute.value()?.unwrap_or_default().value()?;
            if let Some(any_value::ValueView::StringValue(name)) = value {
                return Ok(Some(name));
            }
        }
    }
    Ok(None)
}
