//! Rules for messages.

use super::Check;
use crate::built_in::model::{Body, Edition, Feature, Kind, MAX_NUMBER, Range, Visibility};

const MAX_FIELDS: usize = 65_535;

impl Check<'_> {
    pub(super) fn message(&mut self, body: &Body) {
        self.reserved(body);
        self.json_names();
        self.declarations(body);
        self.export(body);
        let (is_proto3, is_set) = (
            self.pool.edition(self.id) == Edition::Proto3,
            self.item.is_message_set(),
        );
        if is_proto3 && is_set {
            self.at_option(
                &["message_set_wire_format"],
                "proto3 has no MessageSet",
                "remove the option",
            );
        }
        for (range, _) in &body.extension_ranges {
            if is_proto3 {
                let fix = "use a field of the type `google.protobuf.Any`, or move to an edition";
                self.report
                    .add(range.at, "proto3 has no extension ranges", fix);
            } else if range.last > MAX_NUMBER && !is_set {
                self.report.add(
                    range.at,
                    &format!("field numbers go up to {MAX_NUMBER}"),
                    "end the range with `max`",
                );
            }
        }
        if let Some((id, _)) = self.pool.fields(self.id).nth(MAX_FIELDS) {
            let message = format!("a message has at most {MAX_FIELDS} fields");
            self.report.add(
                self.pool.items[id].at,
                &message,
                "move some of them to another message",
            );
        }
    }

    /// With strict visibility, nothing nested is exported. The exception is an enum in a message
    /// that only gives it a scope.
    pub(super) fn export(&mut self, body: &Body) {
        let parent = &self.pool.items[self.item.parent];
        let is_strict = self.item.features.has(Feature::STRICT_VISIBILITY);
        let Some(outer) = parent
            .body()
            .filter(|_| is_strict && body.visibility == Some(Visibility::Export))
        else {
            return;
        };
        let is_only_scope = matches!(self.pool.items[parent.parent].kind, Kind::File)
            && outer.visibility != Some(Visibility::Export)
            && matches!(
                outer.reserved[..],
                [Range {
                    first: 1,
                    last: MAX_NUMBER,
                    ..
                }]
            );
        if self.item.is_message() || !is_only_scope {
            let message =
                "a nested type cannot be exported when `default_symbol_visibility` is `STRICT`";
            self.report
                .add(self.item.at, message, "move it to the top of the file");
        }
    }
}
