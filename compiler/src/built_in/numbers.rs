//! The field numbers of `descriptor.proto`. Descriptors are written by them, and the paths of
//! locations are made of them.

/// Every descriptor that has a name has it here.
pub const NAME: u32 = 1;

pub mod file {
    pub const PACKAGE: u32 = 2;
    pub const IMPORT: u32 = 3;
    pub const MESSAGE: u32 = 4;
    pub const ENUM: u32 = 5;
    pub const SERVICE: u32 = 6;
    pub const EXTENSION: u32 = 7;
    pub const OPTIONS: u32 = 8;
    pub const LOCATIONS: u32 = 9;
    pub const PUBLIC_IMPORT: u32 = 10;
    pub const WEAK_IMPORT: u32 = 11;
    pub const SYNTAX: u32 = 12;
    pub const EDITION: u32 = 14;
    pub const OPTION_IMPORT: u32 = 15;
}

pub mod message {
    pub const FIELD: u32 = 2;
    pub const MESSAGE: u32 = 3;
    pub const ENUM: u32 = 4;
    pub const EXTENSION_RANGE: u32 = 5;
    pub const EXTENSION: u32 = 6;
    pub const OPTIONS: u32 = 7;
    pub const ONEOF: u32 = 8;
    pub const RESERVED: u32 = 9;
    pub const RESERVED_NAME: u32 = 10;
    pub const VISIBILITY: u32 = 11;
}

pub mod field {
    pub const EXTENDEE: u32 = 2;
    pub const NUMBER: u32 = 3;
    pub const LABEL: u32 = 4;
    pub const TYPE: u32 = 5;
    pub const TYPE_NAME: u32 = 6;
    pub const DEFAULT: u32 = 7;
    pub const OPTIONS: u32 = 8;
    pub const ONEOF_INDEX: u32 = 9;
    pub const JSON_NAME: u32 = 10;
    pub const PROTO3_OPTIONAL: u32 = 17;
}

pub mod oneof {
    pub const OPTIONS: u32 = 2;
}

pub mod range {
    pub const START: u32 = 1;
    pub const END: u32 = 2;
    pub const OPTIONS: u32 = 3;
}

pub mod enumeration {
    pub const VALUE: u32 = 2;
    pub const OPTIONS: u32 = 3;
    pub const RESERVED: u32 = 4;
    pub const RESERVED_NAME: u32 = 5;
    pub const VISIBILITY: u32 = 6;
}

pub mod enum_value {
    pub const NUMBER: u32 = 2;
    pub const OPTIONS: u32 = 3;
}

pub mod service {
    pub const METHOD: u32 = 2;
    pub const OPTIONS: u32 = 3;
}

pub mod method {
    /// Of the request and of the response.
    pub const TYPES: [u32; 2] = [2, 3];
    pub const OPTIONS: u32 = 4;
    pub const STREAMS: [u32; 2] = [5, 6];
}
