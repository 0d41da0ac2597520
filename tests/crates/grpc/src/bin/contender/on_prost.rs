//! The example's handler, on prost's structs.

use std::sync::Arc;

use tonic::service::Routes;
use tonic::{Request, Response, Status};

use super::otlp::trace_service_server::{TraceService, TraceServiceServer};
use super::otlp::{
    ExportTraceServiceRequest, ExportTraceServiceResponse, ResourceSpans, any_value,
};
use crate::serve::Tally;

pub fn routes(tally: Arc<Tally>) -> Routes {
    Routes::new(TraceServiceServer::new(Receiver(tally)))
}

struct Receiver(Arc<Tally>);

#[tonic::async_trait]
impl TraceService for Receiver {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        for process in &request.get_ref().resource_spans {
            let counts = process
                .scope_spans
                .iter()
                .map(|library| library.spans.len());
            self.0.add(service_name(process), counts.sum());
        }
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

fn service_name(process: &ResourceSpans) -> Option<&str> {
    let attributes = process.resource.as_ref()?.attributes.iter();
    let mut named = attributes.filter(|attribute| attribute.key == "service.name");
    named.find_map(|attribute| match &attribute.value.as_ref()?.value {
        Some(any_value::Value::StringValue(name)) => Some(&**name),
        _ => None,
    })
}
