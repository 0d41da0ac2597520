use wireview::{Decode, Encode, View};

#[derive(View, Encode, Decode, Debug)]
struct Login {
    #[wire(1, debug_redact)] password: String,
}

#[derive(Debug)]
#[derive(Decode)]
enum Proof {
    #[wire(1, debug_redact)] Token(String),
}

#[derive(Encode, Debug)]
struct Reply<T> {
    #[wire(1, debug_redact)] token: T,
}

fn main() {}
