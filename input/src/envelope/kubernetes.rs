//! The envelope in which Kubernetes serves an object and stores it in etcd: `k8s\0`, and then a
//! `runtime.Unknown` that has the object's kind and its bytes.

use wireview::reflect::MessageType;
use wireview::{Encode, ErrorKind, View, raw};

use super::{Opened, type_of};
use crate::failure::{Failure, Result};
use crate::schema::Chosen;

const MAGIC: &[u8] = b"k8s\0";

/// Kubernetes writes every field, even if it is empty.
#[derive(View, Encode)]
struct Unknown<'a> {
    #[wire(1)]
    type_meta: Option<TypeMeta<'a>>,
    #[wire(2)]
    raw: Option<&'a [u8]>,
    #[wire(3)]
    content_encoding: Option<&'a str>,
    #[wire(4)]
    content_type: Option<&'a str>,
}

#[derive(View, Encode)]
struct TypeMeta<'a> {
    #[wire(1)]
    api_version: &'a str,
    #[wire(2)]
    kind: &'a str,
}

/// A frame of a watch. It has no envelope itself, but its object has.
#[derive(View)]
struct WatchEvent<'a> {
    #[wire(1)]
    kind: &'a str,
    #[wire(2)]
    object: Option<RawExtension<'a>>,
}

#[derive(View)]
struct RawExtension<'a> {
    #[wire(1)]
    raw: &'a [u8],
}

/// What happened and to which object, if `bytes` are an event of a watch.
pub fn watched(bytes: &[u8]) -> Option<(&'static str, &[u8])> {
    let event = WatchEventView::parse(bytes).ok()?;
    let kinds = ["ADDED", "MODIFIED", "DELETED", "BOOKMARK", "ERROR"];
    let kind = kinds.into_iter().find(|kind| event.kind() == Ok(kind))?;
    Some((kind, event.object().ok()??.raw()))
}

pub fn open<'s, 'a>(bytes: &'a [u8], chosen: Option<&'s Chosen>) -> Result<Opened<'s, 'a>> {
    let Some(body) = bytes.strip_prefix(MAGIC) else {
        return Err(Failure::data(match bytes {
            _ if bytes.starts_with(b"k8s:enc:") => "the Kubernetes object is encrypted",
            [b'{', ..] => "the Kubernetes object is JSON, as custom resources are",
            _ => "a Kubernetes envelope starts with `k8s\\0`",
        }));
    };
    let malformed = |error: wireview::Error| {
        let (kind, at) = (error.kind(), MAGIC.len() + error.offset());
        let message = format!("{kind} in the Kubernetes envelope at byte {at}");
        if kind == ErrorKind::Truncated {
            Failure::cut(message)
        } else {
            Failure::data(message)
        }
    };
    let (unknown, cut, end) = match UnknownView::parse(body) {
        Ok(unknown) => (unknown, None, Ok(())),
        Err(error) => {
            let (before, object) = split_cut(body).ok_or_else(|| malformed(error))?;
            (
                UnknownView::parse(before).map_err(malformed)?,
                Some(object),
                Err(malformed(error)),
            )
        }
    };
    let encoding = unknown
        .content_encoding()
        .map_err(malformed)?
        .unwrap_or_default();
    let content = unknown
        .content_type()
        .map_err(malformed)?
        .unwrap_or_default();
    if !encoding.is_empty() || !(content.is_empty() || content.contains("protobuf")) {
        let held = if encoding.is_empty() {
            content
        } else {
            encoding
        };
        return Err(Failure::data(format_args!(
            "the Kubernetes envelope holds `{held}`, not plain protobuf"
        )));
    }
    let ty = type_of(chosen, |chosen| {
        let meta = unknown.type_meta().map_err(malformed)?;
        let names = meta.map_or(Ok(("", "")), |meta| Ok((meta.api_version()?, meta.kind()?)));
        let (api_version, kind) = names.map_err(malformed)?;
        find(chosen, api_version, kind)
    })?;
    let bytes = cut.or(unknown.raw()).unwrap_or_default();
    Ok(Opened {
        bytes,
        ty,
        event: None,
        end,
    })
}

/// The whole fields of an envelope that ends inside its object, and what there is of the object.
fn split_cut(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let last = raw::fields(body).map_while(Result::ok).last();
    let (before, rest) = body.split_at(last.map_or(0, |field| field.range().end));
    let rest = rest.strip_prefix(b"\x12")?;
    Some((before, &rest[raw::decode_varint(rest).ok()?.1..]))
}

/// The first word of the group, and the version: `apps/v1`, or just `v1`.
fn group_and_version(api_version: &str) -> (&str, &str) {
    let (group, version) = api_version.split_once('/').unwrap_or(("core", api_version));
    (group.split('.').next().unwrap_or(group), version)
}

/// Whether the package of `ty` names another version, or another of Kubernetes' own groups. Their
/// fields may have other numbers.
pub fn contradicts(api_version: &str, ty: MessageType<'_>) -> bool {
    let (group, version) = group_and_version(api_version);
    let is_version = |word: &&str| {
        word.strip_prefix('v')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let own_group = ty
        .name()
        .strip_prefix("k8s.io.api.")
        .and_then(|rest| rest.split('.').next());
    ty.name()
        .rsplit('.')
        .find(is_version)
        .is_some_and(|declared| declared != version)
        || own_group.is_some_and(|declared| !declared.contains(group))
}

/// The message for a kind. Of several, `apps/v1` picks the one in a package that ends `apps.v1`.
fn find<'s>(chosen: &'s Chosen, api_version: &str, kind: &str) -> Result<MessageType<'s>> {
    let (group, version) = group_and_version(api_version);
    for ending in [
        format!("{group}.{version}.{kind}"),
        format!("{version}.{kind}"),
        kind.into(),
    ] {
        let ends_so = |ty: &MessageType<'_>| {
            let start = ty.name().strip_suffix(&ending);
            start.is_some_and(|start| start.is_empty() || start.ends_with('.'))
        };
        if let [ty] = Vec::from_iter(chosen.schema().messages().filter(ends_so))[..] {
            return match contradicts(api_version, ty) {
                true => Err(Failure::data(format_args!("the object is a `{kind}` of `{api_version}`, but the schema has only {}", ty.name()))
                    .settled("add the schema of that version; or name the type with --message to read it as that")),
                false => Ok(ty),
            };
        }
    }
    Err(Failure::data(format_args!(
        "no one message of the schema fits the kind `{kind}` of `{api_version}`"
    ))
    .hint("name the type with --message"))
}

/// `message` in an envelope. Its kind is the name of its type.
pub fn wrap(message: &[u8], api_version: &str, ty: MessageType<'_>) -> Result<Vec<u8>> {
    let kind = ty.name().rsplit('.').next().unwrap_or_default();
    let unknown = Unknown {
        type_meta: Some(TypeMeta { api_version, kind }),
        raw: Some(message),
        content_encoding: Some(""),
        content_type: Some(""),
    };
    let mut bytes = MAGIC.to_vec();
    unknown.encode_append(&mut bytes).map_err(Failure::data)?;
    Ok(bytes)
}
