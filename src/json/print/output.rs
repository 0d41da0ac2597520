//! What the printer writes to.

use base64::engine::GeneralPurpose;

use crate::json::Result;

pub(super) const BASE64: GeneralPurpose = base64::engine::general_purpose::STANDARD;

/// Takes JSON piece by piece. Each value inside an object follows a `key`, and each inside an
/// array an `element`.
pub(super) trait Output {
    fn open_object(&mut self);
    fn close_object(&mut self);
    fn key(&mut self, key: &str);
    fn open_array(&mut self);
    fn close_array(&mut self);
    fn element(&mut self);

    fn null(&mut self);
    fn bool(&mut self, truth: bool);
    fn signed(&mut self, number: i64);
    /// A number as a string, which is how 64 bits survive JavaScript.
    fn quoted_signed(&mut self, number: i64);
    fn quoted_unsigned(&mut self, number: u64);
    /// A finite number, in the fewest digits that give it back as an `f32`.
    fn float(&mut self, number: f32);
    /// A finite number.
    fn double(&mut self, number: f64);
    fn string(&mut self, text: &str);
    /// A string of base64.
    fn bytes(&mut self, bytes: &[u8]);

    /// Passes on what has gathered, if that is much.
    fn relieve(&mut self) -> Result<()>;
}
