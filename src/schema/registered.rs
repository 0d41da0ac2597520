//! The derived types that a program registers: those that an `Any` may hold, and extensions.
//!
//! A loaded message has its extensions among its fields. A derived one gets the same form when it is
//! first met: a copy of its table, with the fields of its structs of extensions added. So no reader
//! or writer needs to know about extensions.

use alloc::{boxed::Box, collections::BTreeMap, format, vec::Vec};
use core::{fmt, ptr};
use std::sync::OnceLock;

use super::arena::{Arena, OwnedRegistry};
use super::{Field, Layout, Registry, Table};
use crate::error::ErrorNames;
use crate::index::{SlotId, slot_count};

#[derive(Clone, Default)]
pub(crate) struct Registered {
    /// By full name.
    messages: BTreeMap<&'static str, &'static Table<'static>>,
    /// By the full name of the message that they extend.
    extensions: BTreeMap<&'static str, Extensions>,
}

#[derive(Default)]
struct Extensions {
    structs: Vec<&'static Table<'static>>,
    first: OnceLock<Box<Extended>>,
}

/// One table with the extensions added. Several structs can stand for one message, so these form a list.
struct Extended {
    /// The address of the plain table, and the id of its schema if it is a loaded one.
    of: (usize, usize),
    table: OwnedRegistry,
    next: OnceLock<Box<Extended>>,
}

impl Registered {
    pub(crate) const fn new() -> Self {
        Self {
            messages: BTreeMap::new(),
            extensions: BTreeMap::new(),
        }
    }

    #[cfg(any(feature = "json", feature = "text"))]
    pub(crate) fn add_message(&mut self, table: &'static Table<'static>) {
        self.messages.insert(table.names.message, table);
    }

    #[cfg(any(feature = "json", feature = "text"))]
    pub(crate) fn add_extensions(&mut self, table: &'static Table<'static>) {
        let extensions = self.extensions.entry(table.extends).or_default();
        extensions.structs.push(table);
        extensions.first.take();
    }

    #[cfg(any(feature = "json", feature = "text"))]
    pub(super) fn message(&self, name: &str) -> Option<&'static Table<'static>> {
        self.messages.get(name).copied()
    }

    #[inline]
    pub(crate) fn has_extensions(&self) -> bool {
        !self.extensions.is_empty()
    }

    /// The table with the extensions that are registered for its message. `schema` is its registry's id.
    #[inline(never)]
    pub(super) fn extend<'s>(&'s self, table: &'s Table<'s>, schema: usize) -> &'s Table<'s> {
        let Some(extensions) = self.extensions.get(table.names.message) else {
            return table;
        };
        let of = match table.stored_in {
            Some(derived) => (ptr::from_ref(derived).addr(), 0),
            None => (ptr::from_ref(table).addr(), schema),
        };
        let make = || {
            let table = OwnedRegistry::new(|arena| Registry {
                messages: arena.alloc([extended(arena, table, &extensions.structs)]),
                ..*Registry::empty()
            });
            let next = OnceLock::new();
            Box::new(Extended { of, table, next })
        };
        let mut link = &extensions.first;
        loop {
            let known = link.get_or_init(make);
            if known.of == of {
                return &known.table.get().messages[0];
            }
            link = &known.next;
        }
    }
}

/// A copy of `plain` with the fields of `structs`. Of fields with one number, the first stays.
fn extended<'s>(arena: &'s Arena, plain: &Table<'_>, structs: &[&Table<'_>]) -> Table<'s> {
    let copy = |text: &str| &*arena.alloc_str(text);
    let message = copy(plain.names.message);
    let renamed = |field: &Field<'_>, name: &str, json_name: &str| Field {
        names: ErrorNames {
            message,
            field: copy(name),
        },
        json_name: copy(json_name),
        ..field.unnamed()
    };
    let own = plain.fields.iter();
    let mut fields: BTreeMap<_, _> = (own.clone())
        .map(|field| {
            (
                field.number,
                renamed(field, field.names.field, field.json_name),
            )
        })
        .collect();
    let mut outside_oneofs = own.filter(|field| !field.slot.is_oneof()).count();
    let oneofs = (plain.slots as usize - slot_count(outside_oneofs, 0)) / 2;
    for field in structs.iter().flat_map(|table| table.fields) {
        fields.entry(field.number).or_insert_with(|| {
            let name = format!("[{}]", field.names.field);
            outside_oneofs += 1;
            Field {
                slot: SlotId::field(outside_oneofs as u32 - 1),
                ..renamed(field, &name, &name)
            }
        });
    }
    let fields = arena.alloc_slice_fill_iter(fields.into_values());
    let is_set = (structs.iter()).any(|table| table.layout == Layout::MessageSet);
    Table {
        reserved: arena.alloc_slice_fill_iter(plain.reserved.iter().map(|name| copy(name))),
        stored_in: plain.stored_in,
        layout: if is_set {
            Layout::MessageSet
        } else {
            plain.layout
        },
        named: plain.named,
        ..Table::new(message, fields, slot_count(outside_oneofs, oneofs))
    }
}

impl Field<'_> {
    /// All but the names, which tie it to a lifetime.
    fn unnamed(&self) -> Field<'static> {
        Field {
            names: ErrorNames {
                message: "",
                field: "",
            },
            json_name: "",
            link: self.link,
            #[cfg(feature = "reflect")]
            default: self.default,
            number: self.number,
            slot: self.slot,
            ty: self.ty,
            label: self.label,
            packed: self.packed,
            debug_redact: self.debug_redact,
        }
    }
}

impl Clone for Extensions {
    fn clone(&self) -> Self {
        Self {
            structs: self.structs.clone(),
            first: OnceLock::new(),
        }
    }
}

impl fmt::Debug for Registered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registered")
            .field("types", &self.messages.keys())
            .field("extended", &self.extensions.keys())
            .finish()
    }
}
