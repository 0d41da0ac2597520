//! Appends fields to an encoded message.

use wireview::raw::{self, Value};

const LEN: u64 = 2;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    fn tag(&mut self, number: u32, wire_type: u64) {
        self.varint(u64::from(number) << 3 | wire_type);
    }

    pub fn field(&mut self, number: u32, value: Value<'_>) {
        let wire_type = match value {
            Value::Varint(_) => 0,
            Value::I64(_) => 1,
            Value::Len(_) => LEN,
            Value::Group(_) => 3,
            Value::I32(_) => 5,
        };
        self.tag(number, wire_type);
        self.payload(value);
        if let Value::Group(_) = value {
            self.tag(number, 4);
        }
    }

    /// Writes a value with no tag, as a packed run holds it.
    pub fn payload(&mut self, value: Value<'_>) {
        match value {
            Value::Varint(value) => self.varint(value),
            Value::I64(bits) => self.0.extend_from_slice(&bits.to_le_bytes()),
            Value::I32(bits) => self.0.extend_from_slice(&bits.to_le_bytes()),
            Value::Group(bytes) => self.0.extend_from_slice(bytes),
            Value::Len(bytes) => {
                self.varint(bytes.len() as u64);
                self.0.extend_from_slice(bytes);
            }
        }
    }

    pub fn int(&mut self, number: u32, value: i32) {
        self.field(number, Value::Varint(value as u64));
    }

    pub fn bytes(&mut self, number: u32, bytes: &[u8]) {
        self.field(number, Value::Len(bytes));
    }

    pub fn string(&mut self, number: u32, text: &str) {
        self.bytes(number, text.as_bytes());
    }

    pub fn packed(&mut self, number: u32, values: &[u32]) {
        if !values.is_empty() {
            let start = self.open(number);
            values.iter().for_each(|&value| self.varint(value.into()));
            self.close(start);
        }
    }

    /// Starts a length-delimited field, which [`close`](Self::close) ends.
    pub fn open(&mut self, number: u32) -> usize {
        self.tag(number, LEN);
        self.0.push(0);
        self.0.len()
    }

    /// Ends the field whose payload began at `start`. Its length has one byte so far.
    pub fn close(&mut self, start: usize) {
        let end = self.0.len();
        let length = (end - start) as u64;
        let width = raw::varint_len(length);
        if width == 1 {
            return self.0[start - 1] = length as u8;
        }
        self.varint(length);
        self.0[start - 1..].rotate_right(width);
        self.0.remove(start - 1 + width);
    }
}
