//! The native part of the Python package. It only converts: every rule of the format is in the crates that it calls.
//!
//! The comments on classes and methods are their docstrings. `wireview/_native.pyi` has their types.

mod build;
mod dict;
mod error;
mod list;
mod message_type;
mod patience;
mod schema;
mod table;
mod view;

/// The system's allocator gives each batch fresh pages, which takes a fifth of the time for a table.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::list::List;
    #[pymodule_export]
    use crate::message_type::Type;
    #[pymodule_export]
    use crate::schema::Schema;
    #[pymodule_export]
    use crate::table::{Scan, Table};
    #[pymodule_export]
    use crate::view::View;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
