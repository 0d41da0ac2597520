//! Gives each item the features of its parent, and then its own.

use super::Target;
use crate::built_in::model::{Feature, Features, Id, Item, Pool, Values};
use crate::built_in::report::Report;

/// The features that are set on `item` itself.
pub fn own_features(item: &Item) -> Option<&Values> {
    item.options.message(Target::of(&item.kind).features)
}

/// The parent of `id` must have been resolved.
pub fn resolve(pool: &mut Pool, id: Id, report: &mut Report) {
    let item = &pool.items[id];
    let parent = item
        .field()
        .and_then(|field| field.oneof)
        .unwrap_or(item.parent);
    let mut features = pool.items[parent].features;
    match own_features(item) {
        None => {}
        Some(_) if !pool.edition(id).has_features() => {
            let fix = r#"start the file with `edition = "2023";`, or remove the option"#;
            report.add(
                item.option_at(&["features"]),
                "only editions have features",
                fix,
            );
        }
        Some(own) => {
            for setting in own
                .settings
                .iter()
                .filter(|setting| setting.number <= Features::COUNT)
            {
                let name = &pool.items[setting.field].name;
                match own.number(setting.number) {
                    Some(value @ 1..) => features.set(Feature {
                        number: setting.number,
                        value,
                    }),
                    _ => {
                        let message = format!("the feature `{name}` cannot be unknown");
                        report.add(
                            item.option_at(&["features", name]),
                            &message,
                            "choose another of its values",
                        );
                    }
                }
            }
        }
    }
    pool.items[id].features = features;
}
