//! Names: entering them in their scopes, and finding what each use of one means.

mod declare;
mod lookup;
mod resolve;

pub use declare::declare;
pub use lookup::{Visible, Wanted};
pub use resolve::resolve;
