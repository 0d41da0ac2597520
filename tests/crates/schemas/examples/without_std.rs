//! The styles for crates without std. Their modules are private, where more lints apply.

#![no_std]

mod alloc_only {
    wireview::include_protos!("alloc_only.rs");
}

mod heapless {
    wireview::include_protos!("heapless.rs");
}
