use wireview::{Decode, Encode};

struct Plain;

#[derive(Encode)]
struct Written {
    #[wire(1)] plain: Option<Plain>,
}

#[derive(Decode)]
struct Decoded {
    #[wire(1)] plain: Option<Plain>,
}

fn main() {}
