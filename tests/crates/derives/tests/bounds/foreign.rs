use std::collections::HashMap;

use wireview::View;

type Count = i32;

#[derive(prost::Message, View)]
struct Aliased {
    #[prost(message, optional, tag = "1")] count: Option<Count>,
}

#[derive(prost::Message, View)]
struct AliasedInMap {
    #[prost(map = "string, message", tag = "1")] counts: HashMap<String, Count>,
}

// The other crate has both messages, so `HTTPHeader` is `HttpHeader_` there.
#[derive(View)]
#[wire(name = "net.HttpHeader")]
struct HttpHeader {}

wireview::__check_extern!(message HttpHeader, "net.", "HttpHeader");
wireview::__check_extern!(message HttpHeader, "net.", "HTTPHeader");

fn main() {}
