//! tonic-reflection serves the embedded descriptor set, and prost reads what it answers.

use futures_util::stream;
use prost::Message;
use prost_types::FileDescriptorProto;
use tonic::transport::Endpoint;
use tonic_reflection::pb::v1::ServerReflectionRequest;
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;
use wireview_test_grpc::{FILE_DESCRIPTOR_SET, routes, spawn};

#[tokio::test]
async fn a_client_finds_the_service_and_its_imports() {
    let reflection = tonic_reflection::server::Builder::configure()
        .register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET)
        .build_v1();
    let url = spawn(routes().add_service(reflection.unwrap()));
    let channel = Endpoint::new(url).unwrap().connect().await.unwrap();

    let symbols = [
        ("notes.Notes.Redact", "notes.proto"),
        ("google.protobuf.Empty", "google/protobuf/empty.proto"),
    ];
    let requests = symbols.map(|(symbol, _)| ServerReflectionRequest {
        host: String::new(),
        message_request: Some(MessageRequest::FileContainingSymbol(symbol.into())),
    });
    let mut client = ServerReflectionClient::new(channel);
    let replies = client.server_reflection_info(stream::iter(requests)).await;
    let mut replies = replies.unwrap().into_inner();
    for (_, file) in symbols {
        let reply = replies.message().await.unwrap().unwrap().message_response;
        let Some(MessageResponse::FileDescriptorResponse(found)) = reply else {
            panic!("{reply:?}");
        };
        let found = FileDescriptorProto::decode(&found.file_descriptor_proto[0][..]).unwrap();
        assert_eq!(found.name(), file);
    }
}
