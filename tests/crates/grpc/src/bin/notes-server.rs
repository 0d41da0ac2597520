//! Serves `Notes` on loopback until it is interrupted. The first line of output has the address.

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let url = wireview_test_grpc::spawn(wireview_test_grpc::routes());
    println!("listening on {}", url.trim_start_matches("http://"));
    tokio::signal::ctrl_c().await
}
