//! The schemas of `benches/protos`, whose payloads are made from a seed.

use super::{CORPUS, Origin, Payload, Schema};

const fn seeded(name: &'static str) -> Payload {
    Payload {
        name,
        origin: Origin::Seeded,
        counted: true,
    }
}

/// A payload of a kind that the corpus has too, so it is counted only in the corpus's absence.
const fn stand_in(name: &'static str) -> Payload {
    Payload {
        counted: CORPUS.is_empty(),
        ..seeded(name)
    }
}

pub const SCHEMAS: &[Schema] = &[
    Schema {
        name: "packet",
        include: None,
        file: "packet.proto",
        root: "Packet",
        few: &["id", "timestamp"],
        packed: &[],
        payloads: &[seeded("packets")],
    },
    Schema {
        name: "user",
        include: None,
        file: "user.proto",
        root: "User",
        few: &["user_id", "email"],
        packed: &[],
        payloads: &[seeded("users")],
    },
    Schema {
        name: "say_hi",
        include: None,
        file: "say_hi.proto",
        root: "SayHi",
        few: &["id"],
        packed: &[],
        payloads: &[seeded("say-hi")],
    },
    Schema {
        name: "maps",
        include: None,
        file: "maps.proto",
        root: "Service",
        few: &["name", "quotas"],
        packed: &[],
        payloads: &[seeded("maps")],
    },
    Schema {
        name: "nodes",
        include: None,
        file: "nodes.proto",
        root: "Block",
        few: &["ids"],
        packed: &[
            "ids",
            "latitudes",
            "longitudes",
            "tags",
            "history.versions",
            "history.timestamps",
            "history.changesets",
            "history.users",
        ],
        payloads: &[seeded("dense-nodes")],
    },
    Schema {
        name: "words",
        include: None,
        file: "words.proto",
        root: "Page",
        few: &["number"],
        packed: &[],
        payloads: &[seeded("words-cjk"), seeded("words-thai")],
    },
    Schema {
        name: "shapes",
        include: None,
        file: "shapes.proto",
        root: "Sheet",
        few: &["name", "figures.kind"],
        packed: &["figures.tags", "figures.outline"],
        payloads: &[stand_in("shapes")],
    },
    Schema {
        name: "events",
        include: None,
        file: "events.proto",
        root: "Batch",
        few: &["events.time", "events.name"],
        packed: &[],
        payloads: &[stand_in("events")],
    },
    Schema {
        name: "groups",
        include: None,
        file: "groups.proto",
        root: "Answer",
        few: &["hit.url", "hit.score"],
        packed: &[],
        payloads: &[stand_in("groups")],
    },
    Schema {
        name: "sparse",
        include: None,
        file: "sparse.proto",
        root: "Request",
        few: &["field2", "field9", "field67"],
        packed: &[],
        payloads: &[stand_in("sparse")],
    },
    Schema {
        name: "blobs",
        include: None,
        file: "blobs.proto",
        root: "Model",
        few: &["graph.tensors.name"],
        packed: &[],
        payloads: &[Payload {
            counted: false,
            ..seeded("blobs")
        }],
    },
];
