use wireview::{Encode, Enum, View};

#[derive(View)]
enum Pick {
    #[wire(1)] First(u32),
}

#[derive(View)]
struct Overlap {
    #[wire(1)] id: u32,
    #[wire(oneof)] pick: Option<Pick>,
}

#[derive(Enum, Clone, Copy)]
#[repr(i64)]
enum Wide { First = 1 << 40 }

#[derive(View)]
struct Target {
    #[wire(1)] id: u32,
}

#[derive(Encode)]
#[wire(patches = Target)]
struct OtherType {
    #[wire(1)] id: i64,
}

#[derive(Encode)]
#[wire(patches = Target)]
struct List {
    #[wire(1)] id: Vec<u32>,
}

#[derive(Encode)]
#[wire(patches = Target)]
struct OtherNumber {
    #[wire(2)] id: u32,
}

#[derive(View)]
struct Unpacked {
    #[wire(1, unpacked)] targets: Vec<Target>,
}

#[derive(View)]
struct MessageKey {
    #[wire(1)] map: std::collections::BTreeMap<Target, u32>,
}

fn main() {}
