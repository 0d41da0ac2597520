//! Writes descriptors field by field, with no check on what they say.

use wireview::reflect::{Error, Schema};

pub const OPTIONAL: i64 = 1;
pub const REQUIRED: i64 = 2;
pub const REPEATED: i64 = 3;

pub const DOUBLE: i64 = 1;
pub const INT32: i64 = 5;
pub const STRING: i64 = 9;
pub const GROUP: i64 = 10;
pub const MESSAGE: i64 = 11;
pub const BYTES: i64 = 12;
pub const UINT32: i64 = 13;
pub const ENUM: i64 = 14;

/// An encoded message that grows by one field a call.
#[derive(Clone, Default)]
pub struct Proto(pub Vec<u8>);

impl Proto {
    pub fn number(mut self, field: u64, value: i64) -> Self {
        self.varint(field << 3);
        self.varint(value as u64);
        self
    }

    pub fn bytes(mut self, field: u64, value: impl AsRef<[u8]>) -> Self {
        self.varint(field << 3 | 2);
        self.varint(value.as_ref().len() as u64);
        self.0.extend(value.as_ref());
        self
    }

    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub fn field(self, field: Self) -> Self {
        self.bytes(2, field)
    }

    pub fn nested(self, message: Self) -> Self {
        self.bytes(3, message)
    }

    pub fn oneof(self, name: &str) -> Self {
        self.bytes(8, named(name))
    }

    pub fn in_oneof(self, index: i64) -> Self {
        self.number(9, index)
    }

    pub fn of_type(self, name: &str) -> Self {
        self.bytes(6, name)
    }

    pub fn default_text(self, text: &str) -> Self {
        self.bytes(7, text)
    }

    pub fn message(self, message: Self) -> Self {
        self.bytes(4, message)
    }

    pub fn enumeration(self, name: &str, values: &[(&str, i64)]) -> Self {
        let add =
            |to: Self, &(name, number): &(&str, i64)| to.bytes(2, named(name).number(2, number));
        self.bytes(5, values.iter().fold(named(name), add))
    }

    pub fn edition(self, number: i64) -> Self {
        self.bytes(12, "editions").number(14, number)
    }
}

impl AsRef<[u8]> for Proto {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub fn named(name: &str) -> Proto {
    Proto::default().bytes(1, name)
}

pub fn file() -> Proto {
    named("a.proto")
}

pub fn field(name: &str, number: i64, label: i64, ty: i64) -> Proto {
    named(name).number(3, number).number(4, label).number(5, ty)
}

pub fn map_entry(name: &str) -> Proto {
    named(name).bytes(7, Proto::default().number(7, 1))
}

pub fn set(files: &[Proto]) -> Vec<u8> {
    files
        .iter()
        .fold(Proto::default(), |set, file| set.bytes(1, file))
        .0
}

pub fn load(file: Proto) -> Result<Schema, Error> {
    Schema::load(&set(&[file]))
}
