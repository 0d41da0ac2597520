use wireview::{Enum, View};

#[derive(Enum, Clone, Copy)]
enum Kind { First = 0 }

#[derive(View)]
struct Inner {}

struct Plain;

#[derive(View)]
struct BareEnum {
    #[wire(1)] kind: Kind,
}

#[derive(View)]
struct BareMessage {
    #[wire(1)] inner: Inner,
}

#[derive(View)]
struct NoDerive {
    #[wire(1)] plain: Option<Plain>,
}

#[derive(View)]
struct NoOneof {
    #[wire(oneof)] pick: Option<Inner>,
}

#[derive(View)]
struct WrongDefault {
    #[wire(1, default = "one")] number: Option<u32>,
}

fn main() {}
