//! The report's tables.

use bench_suite::{Contestant, Role, Workload};

use super::markdown::{section, times, whole};
use crate::heat::Heat;

/// A table for each workload, and the comparison of formats.
pub fn details(heats: &[Heat]) -> String {
    let speeds = Workload::ALL
        .map(|workload| speeds(heats, workload))
        .concat();
    speeds + &formats(heats)
}

/// The usual comparison.
pub const TO_PEERS: (Role, Role) = (Role::Subject, Role::Peer);
pub const VISITOR_TO_PEERS: (Role, Role) = (Role::Visitor, Role::Peer);

/// The ratio of two roles on each counted payload.
pub fn ratios(heats: &[Heat], workload: Workload, role: (Role, Role)) -> Vec<(&'static str, f64)> {
    let counted = heats
        .iter()
        .filter(|heat| heat.workload == workload && heat.input.payload.counted);
    counted
        .filter_map(|heat| Some((heat.input.payload.name, heat.ratio(role)?)))
        .collect()
}

/// The geometric mean of some ratios.
pub fn mean(ratios: &[(&str, f64)]) -> f64 {
    (ratios.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub fn summary(heats: &[Heat]) -> String {
    let against_peers = Workload::ALL.map(|workload| (workload.title(), workload, TO_PEERS));
    let visitor = (
        "Read every field, by a visitor",
        Workload::ReadAll,
        VISITOR_TO_PEERS,
    );
    let visitor_against_google = (
        "By a visitor, against Google parsing",
        Workload::ReadAll,
        (Role::Visitor, Role::Google),
    );
    let against_google = (
        "Read every field, against Google parsing",
        Workload::ReadAll,
        (Role::Subject, Role::Google),
    );
    let against_views = (
        "Query, against hand-written code on views",
        Workload::Query,
        (Role::Subject, Role::Views),
    );
    let loaded_visitor = (
        "Read by a loaded schema, by a visitor",
        Workload::ReadLoaded,
        VISITOR_TO_PEERS,
    );
    let (reads, others) = against_peers.split_at(2);
    let rows = [&[visitor], reads, &[loaded_visitor], others]
        .concat()
        .into_iter()
        .chain([visitor_against_google, against_google, against_views])
        .filter_map(|(title, workload, role)| {
            let ratios = ratios(heats, workload, role);
            let &(payload, lowest) = ratios.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
            let (count, mean) = (ratios.len().to_string(), times(Some(mean(&ratios))));
            Some(vec![
                title.to_owned(),
                count,
                mean,
                times(Some(lowest)),
                payload.to_owned(),
            ])
        });
    section(
        "Summary",
        "wireview's speed over that of the fastest Rust peer on each payload. Below 1x it loses.",
        names([
            "Workload",
            "Payloads",
            "Geometric mean",
            "Lowest",
            "Lowest on",
        ]),
        rows.collect(),
    )
}

fn speeds(heats: &[Heat], workload: Workload) -> String {
    let heats = Vec::from_iter(heats.iter().filter(|heat| heat.workload == workload));
    let columns = contestants(&heats);
    let rivals = [
        (TO_PEERS, "To fastest peer"),
        (VISITOR_TO_PEERS, "Visitor to peer"),
        ((Role::Subject, Role::Views), "To views"),
        ((Role::Subject, Role::Google), "To Google"),
        ((Role::Visitor, Role::Google), "Visitor to Google"),
    ];
    let rivals = Vec::from_iter(
        rivals
            .into_iter()
            .filter(|(role, _)| heats.iter().any(|heat| heat.ratio(*role).is_some())),
    );

    let mut header = names(["Payload", "Bytes"]);
    header.extend(names(columns.iter().map(|contestant| contestant.name)));
    header.extend(names(rivals.iter().map(|(_, title)| *title)));
    let rows = heats.iter().map(|heat| {
        let (payload, size) = (heat.input.payload, heat.input.size as f64);
        let remark = if payload.counted {
            ""
        } else {
            " (not counted)"
        };
        let mut row = vec![format!("{}{remark}", payload.name), whole(size)];
        row.extend(columns.iter().map(|contestant| {
            let lane = heat
                .lanes
                .iter()
                .find(|lane| lane.contestant == *contestant);
            lane.map_or_else(|| "-".to_owned(), |lane| whole(size / lane.best / 1e6))
        }));
        row.extend(rivals.iter().map(|(role, _)| times(heat.ratio(*role))));
        row
    });
    section(workload.title(), note(workload), header, rows.collect())
}

fn note(workload: Workload) -> &'static str {
    match workload {
        Workload::ReadAll => {
            "MB/s. Google's parsers only parse; the byte sum only touches the bytes."
        }
        Workload::ReadFew => "MB/s of the whole payload.",
        Workload::ReadLoaded => {
            "MB/s. wireview reads every value; prost-reflect only decodes and drops."
        }
        Workload::Query => {
            "MB/s of the whole payload. `views` is the same question, written by hand on generated views."
        }
        Workload::CopyPacked => {
            "MB/s of the whole payload, with a new `Vec` for each packed field."
        }
        Workload::Validate => "MB/s. The peers check a message by decoding it in full.",
        Workload::ReadValidated => {
            "MB/s of reading every field, after the root has been parsed and validated."
        }
        Workload::Decode => "MB/s, dropping the message included.",
        Workload::Encode => "MB/s, from a struct into a reused `Vec`.",
        Workload::EncodeToVec => "MB/s, allocating and dropping the `Vec` included.",
        Workload::EncodeToBuf => "MB/s. The `BufMut` is a reused `Vec`.",
        Workload::Patch => {
            "MB/s of input. Drops spans, redacts an attribute and stamps the resource."
        }
        Workload::Relabel => {
            "MB/s of input. Drops series, sets a label and hashes into four shards, with equal bytes."
        }
        Workload::Build => {
            "MB/s, from borrowed data. The peer is wireview too, with structs that derive `Encode`."
        }
        Workload::Json => "MB/s of protobuf input, into a reused `Vec`.",
        Workload::ReadJson => "MB/s of JSON, as buffa prints it, dropping the message included.",
    }
}

/// The protobuf contestants of any of `heats`, in the order of their roles.
fn contestants(heats: &[&Heat]) -> Vec<Contestant> {
    let mut contestants = Vec::new();
    for lane in heats.iter().flat_map(|heat| &heat.lanes) {
        if lane.contestant.role != Role::Format && !contestants.contains(&lane.contestant) {
            contestants.push(lane.contestant);
        }
    }
    contestants.sort_by_key(|contestant| contestant.role);
    contestants
}

fn formats(heats: &[Heat]) -> String {
    let mut rows = Vec::new();
    for reading in heats
        .iter()
        .filter(|heat| heat.workload == Workload::ReadAll)
    {
        let input = reading.input;
        let writing = heats.iter().find(|heat| {
            heat.workload == Workload::Encode && heat.input.payload.name == input.payload.name
        });
        let Some(writing) = writing.filter(|heat| heat.fastest(Role::Format).is_some()) else {
            continue;
        };
        let each = |total: f64| format!("{:.1}", total / input.messages.len() as f64);
        for reader in &reading.lanes {
            let writer = writing
                .lanes
                .iter()
                .find(|lane| match reader.contestant.role {
                    Role::Visitor => lane.contestant.role == Role::Subject,
                    _ => lane.contestant == reader.contestant,
                });
            let (Some(writer), Role::Subject | Role::Visitor | Role::Format) =
                (writer, reader.contestant.role)
            else {
                continue;
            };
            let behind = |heat: &Heat, best: f64| {
                times(
                    heat.fastest(Role::Subject)
                        .map(|subject| best / subject.best),
                )
            };
            rows.push(vec![
                format!("{}, {}", input.payload.name, reader.contestant.name),
                each(reader.own_size.unwrap_or(input.size) as f64),
                each(writer.best * 1e9),
                each(reader.best * 1e9),
                behind(writing, writer.best),
                behind(reading, reader.best),
            ]);
        }
    }
    section(
        "Against JSON and MessagePack",
        "For one message: its size, and the time to write it and to read every field. \
         The last two columns are those times over wireview's.",
        names([
            "Payload, library",
            "Bytes",
            "Write, ns",
            "Read, ns",
            "Write",
            "Read",
        ]),
        rows,
    )
}

fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(str::to_owned).collect()
}
