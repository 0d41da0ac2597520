//! The option `feature_support`: in which editions an option, or a value of one, may be used.

use crate::built_in::model::{Edition, Item};

/// Editions are given by their numbers.
#[derive(Clone, Copy)]
pub struct Support<'a> {
    introduced: Option<u64>,
    deprecated: Option<u64>,
    warning: Option<&'a [u8]>,
    removed: Option<u64>,
    advice: Option<&'a [u8]>,
}

impl<'a> Support<'a> {
    /// What a field or an enum value declares.
    pub fn of(item: &'a Item) -> Option<Self> {
        let values = item
            .options
            .message(if item.field().is_some() { 22 } else { 4 })?;
        Some(Self {
            introduced: values.number(1),
            deprecated: values.number(2),
            warning: values.bytes(3),
            removed: values.number(4),
            advice: values.bytes(5),
        })
    }

    /// Why `edition` cannot use it, and what to do.
    pub fn refusal(self, edition: Edition) -> Option<(String, String)> {
        let name = |edition: u64| match edition {
            1000 => "edition 2023",
            1001 => "edition 2024",
            1002 => "edition 2026",
            ..1000 => "proto3 or an earlier edition",
            _ => "a later edition",
        };
        match (self.introduced, self.removed) {
            (Some(first), _) if first > edition as u64 => Some((
                format!("needs {}", name(first)),
                "change the file's edition, or remove the option".into(),
            )),
            (_, Some(removed)) if removed <= edition as u64 => {
                let advice = String::from_utf8_lossy(self.advice.unwrap_or(b"remove the option"));
                Some((format!("was removed in {}", name(removed)), advice.into()))
            }
            _ => None,
        }
    }

    /// How it contradicts itself.
    pub fn contradiction(self) -> Option<&'static str> {
        let (introduced, deprecated) = (self.introduced.unwrap_or(0), self.deprecated.unwrap_or(0));
        Some(match self.removed {
            _ if self.deprecated.is_some() && deprecated < introduced => {
                "is deprecated before it is introduced"
            }
            _ if self.deprecated.is_some() != self.warning.is_some() => {
                "has only one of `edition_deprecated` and `deprecation_warning`"
            }
            Some(removed) if deprecated >= removed => "is not deprecated before it is removed",
            Some(removed) if removed < introduced => "is removed before it is introduced",
            Some(removed) if removed != introduced && self.advice.is_none() => {
                "is removed with no `removal_error`"
            }
            None if self.advice.is_some() => "has a `removal_error` but no `edition_removed`",
            _ => return None,
        })
    }

    /// How the support of an enum value contradicts that of a `field` of its enum.
    pub fn contradiction_in(self, field: Self) -> Option<&'static str> {
        let both = Self {
            introduced: self.introduced.or(field.introduced),
            deprecated: self.deprecated.or(field.deprecated),
            warning: self.warning.or(field.warning),
            removed: self.removed.or(field.removed),
            advice: self.advice.or(field.advice),
        };
        let outlasts = |value: Option<u64>, field: Option<u64>| field.is_some() && value > field;
        both.contradiction()
            .or(if both.introduced < field.introduced {
                Some("is introduced before the field")
            } else if outlasts(both.removed, field.removed)
                || outlasts(both.deprecated, field.deprecated)
            {
                Some("is deprecated or removed after the field")
            } else {
                None
            })
    }
}
