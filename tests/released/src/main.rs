//! Compares the API of a release with today's, given rustdoc's JSON of each and the changelog.
//!
//! It fails if an item is gone or has changed, unless the changelog's newest entry names it in code
//! quotes: a member by `Type::member` or by its type, an impl by its type, all else by its own name.

use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use regex_lite::Regex;

/// A declaration without what no program can see, and the names under which it may be announced.
type Item = (String, [String; 2]);

fn items(json: &str) -> Result<BTreeSet<Item>, Box<dyn Error>> {
    let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = builder.build()?;
    let own_path = Regex::new(r"^(?:#\S+ )*pub (?:[a-z]+ )*([\w:]*\w)")?;
    // Types move between private modules, parameters and lifetimes are renamed, and private fields change.
    let unseen =
        Regex::new(r"\b(?:[a-z_0-9]+::)+|([(,]) ?(?:mut )?[a-z_]\w*: |'[a-z_]\w*|\(_(?:, _)*\)$")?;
    let hidden = Regex::new(r"\b__|\b(Freeze|UnsafeUnpin|StructuralPartialEq|TrivialClone)\b")?;

    let declarations: HashMap<_, _> = api.items().map(|item| (item.id(), item)).collect();
    let mut items = BTreeSet::new();
    for item in api.items() {
        let lineage = std::iter::successors(Some(item), |item| {
            declarations.get(&item.parent_id()?).copied()
        });
        let lineage = Vec::from_iter(lineage.take(3).map(ToString::to_string));
        let paths = lineage.iter().filter_map(|text| own_path.captures(text));
        let paths = Vec::from_iter(paths.map(|found| found[1].to_owned()));
        // The methods of a trait's impl say no more than the trait does.
        let is_implied = (lineage.get(1))
            .is_some_and(|parent| parent.starts_with("impl") && parent.contains(" for "));
        let Some(path) = paths
            .first()
            .filter(|_| !is_implied && !hidden.is_match(&lineage[0]))
        else {
            continue;
        };
        let name = |path: &String| path.rsplit("::").next().unwrap_or_default().to_owned();
        let owner = paths
            .get(1)
            .map(name)
            .filter(|owner| owner.starts_with(char::is_uppercase));
        let names = match owner {
            Some(owner) => [format!("{owner}::{}", name(path)), owner],
            None => [name(path), path.trim_start_matches("wireview::").to_owned()],
        };
        items.insert((
            format!("{path}: {}", unseen.replace_all(&lineage[0], "$1")),
            names,
        ));
    }
    Ok(items)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let [released, today, changelog] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: compare-api RELEASED.json TODAY.json CHANGELOG.md".into());
    };
    let (released, today) = (items(released)?, items(today)?);
    let changelog = fs::read_to_string(changelog)?;
    let entry = changelog.split("\n## ").nth(1).ok_or("no entry")?;
    let quoted = BTreeSet::from_iter(entry.split('`').skip(1).step_by(2));

    println!(
        "{} items in the release, {} today",
        released.len(),
        today.len()
    );
    let mut is_answered = !released.is_empty();
    for (declaration, names) in released.difference(&today) {
        if !names.iter().any(|name| quoted.contains(&name[..])) {
            println!(
                "gone or changed, and `{}` is not in the changelog: {declaration}",
                names[0]
            );
            is_answered = false;
        }
    }
    Ok(ExitCode::from(u8::from(!is_answered)))
}
