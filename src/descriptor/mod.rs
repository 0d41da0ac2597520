//! Reading descriptor sets.
