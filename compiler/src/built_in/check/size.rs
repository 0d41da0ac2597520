//! The feature `enforce_proto_limits`, which is on from edition 2026.

use super::Check;
use crate::built_in::model::{Feature, Kind};

impl Check<'_> {
    pub(super) fn size(&mut self) {
        let (pool, id) = (self.pool, self.id);
        if !self.item.features.has(Feature::LIMITS_2026) {
            return;
        }
        let counts = match self.item.kind {
            Kind::Message(_) => {
                let oneofs = pool
                    .children(id)
                    .filter(|(_, item)| matches!(item.kind, Kind::Oneof));
                vec![
                    ("fields", pool.fields(id).count(), 1500),
                    ("oneofs", oneofs.count(), 1000),
                ]
            }
            Kind::Oneof => {
                // The members of a oneof follow it.
                let members = pool.items[id + 1..]
                    .iter()
                    .take_while(|item| item.field().is_some_and(|field| field.oneof == Some(id)));
                vec![("fields", members.count(), 1200)]
            }
            Kind::Enum(_) => vec![("values", pool.enum_values(id).count(), 1700)],
            _ => return,
        };
        for (parts, _, most) in counts.into_iter().filter(|(_, count, most)| count > most) {
            let message = format!("`{}` has more than {most} {parts}", self.item.name);
            let fix =
                "split it, or set `features.enforce_proto_limits = LEGACY_NO_EXPLICIT_LIMITS`";
            self.report.add(self.item.at, &message, fix);
        }
    }
}
