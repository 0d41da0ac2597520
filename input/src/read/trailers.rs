//! The frame that ends a response of gRPC-Web or Connect.

use percent_encoding::percent_decode_str;
use wireview::json;
use wireview::well_known::Struct;

/// What it says, unless that is success.
pub fn failed_call(trailers: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(trailers);
    if let Ok(end) = json::from_str::<Struct>(&text) {
        let error = json::to_string(end.fields.get("error")?)
            .ok()
            .filter(|error| error != "null")?;
        return Some(format!("the Connect call ended with the error {error}"));
    }
    let value = |wanted: &str| {
        let mut headers = text.lines().filter_map(|line| line.split_once(':'));
        headers.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then(|| value.trim()))
    };
    let status = value("grpc-status").filter(|status| *status != "0")?;
    let message = value("grpc-message")
        .map(|text| format!(": {}", percent_decode_str(text).decode_utf8_lossy()));
    Some(format!(
        "the call ended with grpc-status {status}{}",
        message.unwrap_or_default()
    ))
}
