use wireview::{Decode, Encode, View};

#[derive(View)]
struct Numbers {
    #[wire(1)] first: u32,
    #[wire(1)] duplicate: u32,
    #[wire(0)] zero: u32,
    #[wire(-2)] negative: u32,
    #[wire(19000)] reserved: u32,
    #[wire(536870912)] too_large: u32,
    #[wire(99999999999999999999)] far_too_large: u32,
    #[wire(2, 3)] two: u32,
    #[wire(sint)] only_options: i32,
    missing: u32,
}

#[derive(View)]
enum Members {
    #[wire(1)] First(u32),
    #[wire(1)] Duplicate(u32),
    Missing(u32),
}

// Three derives report a mistake once, and leave enough to use the rest.
#[derive(View, Encode, Decode)]
struct Used {
    #[wire(1)] id: u32,
    #[wire(1)] name: String,
}

fn main() {
    let view = UsedView::parse(b"").unwrap();
    let _ = (view.id(), view.name(), Used::decode(b"").unwrap().encode_to_vec(), Used::try_from(view));
}
