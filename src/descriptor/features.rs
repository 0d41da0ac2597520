//! Edition features, and proto2 and proto3 restated as features.

use super::Error;
use super::proto::{FeatureSetView, FileDescriptorView};

const EDITION_2023: i32 = 1000;
const EDITION_2026: i32 = 1002;
const EDITION_UNSTABLE: i32 = 9999;

/// The feature `field_presence`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presence {
    Explicit,
    Implicit,
    Required,
}

/// The features that bear on the wire format, as they stand at one declaration.
#[derive(Clone, Copy)]
pub(super) struct Features {
    pub presence: Presence,
    pub closed_enums: bool,
    pub packed: bool,
    pub verify_utf8: bool,
    pub delimited: bool,
}

impl Features {
    const PROTO2: Self = Self {
        presence: Presence::Explicit,
        closed_enums: true,
        packed: false,
        verify_utf8: false,
        delimited: false,
    };
    const PROTO3: Self = Self {
        presence: Presence::Implicit,
        ..Self::EDITIONS
    };
    /// Editions 2023, 2024 and 2026 differ only in features that do not reach the wire.
    const EDITIONS: Self = Self {
        presence: Presence::Explicit,
        closed_enums: false,
        packed: true,
        verify_utf8: true,
        delimited: false,
    };

    /// The features at the top of `file`.
    pub fn of_file(file: FileDescriptorView<'_>) -> Result<Self, Error> {
        let defaults = match (file.syntax()?, file.edition()) {
            ("" | "proto2", _) => Self::PROTO2,
            ("proto3", _) => Self::PROTO3,
            ("editions", EDITION_2023..=EDITION_2026) => Self::EDITIONS,
            ("editions", edition) => {
                let which = match edition {
                    EDITION_UNSTABLE => "UNSTABLE".into(),
                    EDITION_2026.. => alloc::format!("later than 2026 (number {edition})"),
                    _ => alloc::format!("earlier than 2023 (number {edition})"),
                };
                let problem = alloc::format!("is {which}; only 2023, 2024 and 2026 are known");
                return Err(Error::new("edition", problem));
            }
            (syntax, _) => return Err(Error::new(syntax, "is not a known syntax")),
        };
        let options = file.options()?.unwrap_or_default();
        defaults.inherit(file.name()?, options.features()?)
    }

    /// The features of the declaration `name`, which sets `overrides` in the scope of `self`.
    pub fn inherit(
        mut self,
        name: &str,
        overrides: Option<FeatureSetView<'_>>,
    ) -> Result<Self, Error> {
        let Some(set) = overrides else {
            return Ok(self);
        };
        let unknown = |feature: &str, value: i32| {
            let problem = alloc::format!("sets the feature {feature} to the unknown value {value}");
            Error::new(name, problem)
        };
        self.presence = match set.field_presence() {
            None => self.presence,
            Some(1) => Presence::Explicit,
            Some(2) => Presence::Implicit,
            Some(3) => Presence::Required,
            Some(other) => return Err(unknown("field_presence", other)),
        };
        let switch = |flag: &mut bool, feature, value: Option<i32>, [off, on]: [i32; 2]| {
            match value {
                Some(value) if value == on || value == off => *flag = value == on,
                Some(other) => return Err(unknown(feature, other)),
                None => {}
            }
            Ok(())
        };
        let (enums, repeated) = (set.enum_type(), set.repeated_field_encoding());
        let (utf8, messages) = (set.utf8_validation(), set.message_encoding());
        switch(&mut self.closed_enums, "enum_type", enums, [1, 2])?;
        switch(
            &mut self.packed,
            "repeated_field_encoding",
            repeated,
            [2, 1],
        )?;
        switch(&mut self.verify_utf8, "utf8_validation", utf8, [3, 2])?;
        switch(&mut self.delimited, "message_encoding", messages, [1, 2])?;
        Ok(self)
    }
}
