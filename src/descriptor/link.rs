//! The second pass: fills in the fields, extensions and services, now that every type is known.

use alloc::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use alloc::{format, string::String, vec::Vec};

use super::comments::step;
use super::declare::{Declared, Scope, keep_options};
use super::field::{self, DeclaredIn};
use super::names::{find_message, qualify};
use super::proto::{FieldDescriptorView, MessageDescriptorView, ServiceDescriptorView};
use super::{
    Cardinality, Error, Extension, Field, Method, Oneof, Owner, Pool, Scalar, Service, Type,
};

pub(super) fn link(declared: Declared<'_>) -> Result<Pool, Error> {
    let mut linker = Linker {
        declared: &declared,
        names: BTreeSet::new(),
        numbers: BTreeMap::new(),
        options: BTreeMap::new(),
        services: 0,
    };
    let bodies = linker.each(&declared.messages, Linker::message)?;
    let extensions = linker.each(&declared.extensions, Linker::extension)?;
    let services = linker.each(&declared.services, Linker::service)?;

    let mut options = linker.options;
    let mut pool = declared.pool;
    pool.options.append(&mut options);
    for (message, (fields, oneofs)) in pool.messages.iter_mut().zip(bodies) {
        (message.fields, message.oneofs) = (fields, oneofs);
    }
    pool.extensions = extensions;
    pool.services = services;
    super::redact::mark_annotated_fields(&mut pool);
    Ok(pool)
}

struct Linker<'d, 'a> {
    declared: &'d Declared<'a>,
    /// The full names of the fields, oneofs, services and methods so far.
    names: BTreeSet<String>,
    /// The full name of the field that has each number of each message. Extensions have the index
    /// of their file too, since protoc lets those of different files share a number.
    numbers: BTreeMap<(usize, u32, Option<usize>), String>,
    options: BTreeMap<Owner, Vec<u8>>,
    /// How many services have been linked.
    services: usize,
}

impl<'a> Linker<'_, 'a> {
    fn each<D: Copy, T>(
        &mut self,
        descriptors: &[(D, Scope<'a>)],
        link: impl Fn(&mut Self, D, &Scope<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let files = &self.declared.pool.files;
        let linked = descriptors.iter().map(|(descriptor, scope)| {
            link(self, *descriptor, scope).map_err(|error| error.in_file(&files[scope.file].name))
        });
        linked.collect()
    }

    fn message(
        &mut self,
        message: MessageDescriptorView<'a>,
        body: &Scope<'a>,
    ) -> Result<(Vec<Field>, Vec<Oneof>), Error> {
        let pool = &self.declared.pool;
        let id = body.parent.unwrap_or_default();
        let in_map_entry = pool.messages[id].map_entry;
        let declared_oneofs: Vec<_> = message.oneof_decl().iter().collect::<Result<_, _>>()?;
        let (mut fields, mut oneofs) = (Vec::new(), Vec::<Oneof>::new());
        // Oneofs are numbered anew as their first members appear, which drops the synthetic ones.
        let mut renumbered = BTreeMap::new();
        for (index, source) in message.field().iter().enumerate() {
            let source = source?;
            let name = self.claim_name(body.name(pool), source.name()?)?;
            let mut scope = body.at(step::MESSAGE_FIELD, index);
            let mut declared_in = if in_map_entry {
                DeclaredIn::MapEntry
            } else {
                DeclaredIn::Message
            };
            if let Some(position) = source.oneof_index().filter(|_| !source.proto3_optional()) {
                let position = usize::try_from(position).unwrap_or(usize::MAX);
                let Some(oneof) = declared_oneofs.get(position) else {
                    return Err(Error::new(&name, "is in a oneof that is not declared"));
                };
                let (number, features) = match renumbered.entry(position) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(slot) => {
                        let name = self.claim_name(body.name(pool), oneof.name()?)?;
                        keep_options(
                            &mut self.options,
                            Owner::Oneof(id, oneofs.len()),
                            oneof.options()?,
                        )?;
                        let options = oneof.options()?.unwrap_or_default();
                        let features = body.features.inherit(&name, options.features()?)?;
                        let comments = body.comments.child(step::MESSAGE_ONEOF, position);
                        oneofs.push(Oneof {
                            item: comments.item(oneof.name()?, false),
                            fields: Vec::new(),
                        });
                        *slot.insert((oneofs.len() - 1, features))
                    }
                };
                scope.features = features;
                oneofs[number].fields.push(index);
                declared_in = DeclaredIn::Oneof(number);
            }
            let field = field::resolve(self.declared, source, &name, &scope, declared_in)?;
            self.claim_number((id, field.number, None), name)?;
            fields.push(field);
        }
        if in_map_entry {
            fields.sort_by_key(|field| field.number);
            check_map_entry(body.name(pool), &fields)?;
        }
        Ok((fields, oneofs))
    }

    fn extension(
        &mut self,
        source: FieldDescriptorView<'a>,
        scope: &Scope<'a>,
    ) -> Result<Extension, Error> {
        let pool = &self.declared.pool;
        let name = self.claim_name(scope.name(pool), source.name()?)?;
        if scope
            .parent
            .is_some_and(|parent| pool.messages[parent].map_entry)
        {
            return Err(Error::new(&name, "is declared inside a map entry"));
        }
        let extendee = find_message(pool, &name, source.extendee()?)?;
        let declared_in = match pool.messages[extendee].message_set {
            true => DeclaredIn::MessageSet,
            false => DeclaredIn::Extension,
        };
        let mut field = field::resolve(self.declared, source, &name, scope, declared_in)?;
        field.json_name = format!("[{name}]");
        field.item.name.clone_from(&name);
        self.claim_number((extendee, field.number, Some(scope.file)), name)?;
        Ok(Extension {
            field,
            extendee,
            file: scope.file,
            parent: scope.parent,
        })
    }

    fn service(
        &mut self,
        service: ServiceDescriptorView<'a>,
        scope: &Scope<'a>,
    ) -> Result<Service, Error> {
        let pool = &self.declared.pool;
        let name = self.claim_name(scope.name(pool), service.name()?)?;
        let (id, mut methods) = (self.services, Vec::new());
        self.services += 1;
        keep_options(&mut self.options, Owner::Service(id), service.options()?)?;
        for (index, method) in service.method().iter().enumerate() {
            let method = method?;
            let full = self.claim_name(&name, method.name()?)?;
            keep_options(
                &mut self.options,
                Owner::Method(id, index),
                method.options()?,
            )?;
            let comments = scope.comments.child(step::SERVICE_METHOD, index);
            methods.push(Method {
                item: comments.item(
                    method.name()?,
                    method.options()?.unwrap_or_default().deprecated(),
                ),
                input: find_message(pool, &full, method.input_type()?)?,
                output: find_message(pool, &full, method.output_type()?)?,
                client_streaming: method.client_streaming(),
                server_streaming: method.server_streaming(),
            });
        }
        Ok(Service {
            item: scope
                .comments
                .item(name, service.options()?.unwrap_or_default().deprecated()),
            file: scope.file,
            methods,
        })
    }

    fn claim_name(&mut self, scope: &str, name: &str) -> Result<String, Error> {
        let full = qualify(scope, name)?;
        match self.names.insert(full.clone()) {
            true => Ok(full),
            false => Err(Error::new(&full, "is declared twice")),
        }
    }

    fn claim_number(
        &mut self,
        key: (usize, u32, Option<usize>),
        name: String,
    ) -> Result<(), Error> {
        let (message, number, _) = key;
        let field = self.numbers.get(&(message, number, None)).cloned();
        match field.or(self.numbers.insert(key, name.clone())) {
            Some(other) => Err(Error::new(
                &name,
                format_args!("has the number {number}, as `{other}` does"),
            )),
            None => Ok(()),
        }
    }
}

fn check_map_entry(name: &str, fields: &[Field]) -> Result<(), Error> {
    let singular = |field: &Field| {
        matches!(
            field.cardinality,
            Cardinality::Implicit | Cardinality::Optional
        )
    };
    match fields {
        [key, value] if (key.number, value.number) == (1, 2) && fields.iter().all(singular) => {
            let key_fits = match key.ty {
                Type::Scalar(scalar) => !matches!(scalar, Scalar::Float | Scalar::Double),
                other => matches!(other, Type::String { .. }),
            };
            match (key_fits, value.ty) {
                (false, _) => Err(Error::new(
                    name,
                    "needs an integer, bool or string as its key",
                )),
                (_, Type::Group(_)) => Err(Error::new(name, "cannot have a group as its value")),
                _ => Ok(()),
            }
        }
        _ => Err(Error::new(
            name,
            "is a map entry, so it needs exactly the singular fields 1 and 2",
        )),
    }
}
