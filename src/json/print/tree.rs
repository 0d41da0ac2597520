//! JSON in the dictionary form.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use base64::Engine;
use serde_json::{Map, Value};

use super::output::{BASE64, Output};
use crate::json::Result;

#[derive(Default)]
pub(super) struct Tree {
    pub(super) root: Value,
    /// The objects and arrays that are not closed yet, from the outside in.
    open: Vec<Value>,
    /// The key that waits for its value in each open object.
    keys: Vec<String>,
}

impl Tree {
    fn put(&mut self, value: impl Into<Value>) {
        match self.open.last_mut() {
            Some(Value::Array(elements)) => elements.push(value.into()),
            Some(Value::Object(members)) => {
                members.insert(self.keys.pop().unwrap_or_default(), value.into());
            }
            _ => self.root = value.into(),
        }
    }

    fn close(&mut self) {
        let finished = self.open.pop();
        self.put(finished);
    }
}

impl Output for Tree {
    fn open_object(&mut self) {
        self.open.push(Value::Object(Map::new()));
    }

    fn close_object(&mut self) {
        self.close();
    }

    fn key(&mut self, key: &str) {
        self.keys.push(key.into());
    }

    fn open_array(&mut self) {
        self.open.push(Value::Array(Vec::new()));
    }

    fn close_array(&mut self) {
        self.close();
    }

    fn element(&mut self) {}

    fn null(&mut self) {
        self.put(Value::Null);
    }

    fn bool(&mut self, truth: bool) {
        self.put(truth);
    }

    fn signed(&mut self, number: i64) {
        self.put(number);
    }

    fn quoted_signed(&mut self, number: i64) {
        self.put(number.to_string());
    }

    fn quoted_unsigned(&mut self, number: u64) {
        self.put(number.to_string());
    }

    /// Widening would turn 0.1 into 0.10000000149011612, so this takes the digits that the text has.
    fn float(&mut self, number: f32) {
        let digits = serde_json::to_string(&number).unwrap_or_default();
        self.double(digits.parse().unwrap_or(number.into()));
    }

    fn double(&mut self, number: f64) {
        self.put(number);
    }

    fn string(&mut self, text: &str) {
        self.put(text);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.put(BASE64.encode(bytes));
    }

    fn relieve(&mut self) -> Result<()> {
        Ok(())
    }
}
