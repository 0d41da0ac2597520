//! tonic clients and servers. tonic-build writes them, given the names and types from here.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use wireview::reflect::__internal::descriptor::{self, TypeId, short_name};

use super::syntax::{Body, Node};
use super::{Scope, docs};
use crate::Error;
use crate::plan::{Decl, Names, snake, upper_camel};

/// The methods that a client has of its own.
const TAKEN_METHODS: &str = "accept_compressed clone connect into max_decoding_message_size \
    max_encoding_message_size new send_compressed try_into with_interceptor with_origin";

/// The types that a server's module uses by their bare names, and that its trait must not hide.
const TAKEN_TYPES: &str = "Arc B Body Box BoxFuture BoxStream Clone CompressionEncoding Context \
    Default EnabledCompressionEncodings F InterceptedService Into Option Poll StdError T";

/// The module of the client or the server of the service `id`, if it is wanted.
pub(super) fn module(scope: &Scope<'_>, decl: Decl, id: usize) -> Result<Option<Node>, Error> {
    let plan = scope.plan;
    let source = &plan.pool.services[id];
    let is_client = matches!(decl, Decl::Client(_));
    let wanted = if is_client {
        plan.options.tonic_clients
    } else {
        plan.options.tonic_servers
    };
    if !wanted || !plan.selection.includes(source.file, &source.item.name) {
        return Ok(None);
    }
    let service = Service::new(scope, source, is_client)?;
    let mut generator = tonic_build::CodeGenBuilder::new();
    generator
        .emit_package(true)
        .build_transport(!plan.options.no_tonic_transport);
    let tokens = match is_client {
        true => generator.generate_client(&service, ""),
        false => unhide_trait(generator.generate_server(&service, ""), &service.name),
    };
    let refuse = |error| Error::new(format_args!("no code for `{}`: {error}", source.item.name));
    let mut module: syn::ItemMod = syn::parse2(tokens).map_err(refuse)?;
    module.ident = syn::parse_str(&plan.layout.place(decl).ident).map_err(refuse)?;
    // clippy refuses a mix of inner and outer attributes.
    module
        .attrs
        .iter_mut()
        .for_each(|attribute| attribute.style = syn::AttrStyle::Outer);
    // The type of a stream is named after its method, as the schema spells that; and a service
    // may have no method to match.
    module
        .attrs
        .push(syn::parse_quote!(#[allow(non_camel_case_types, clippy::match_single_binding)]));
    let file = syn::File {
        shebang: None,
        attrs: Vec::new(),
        items: vec![module.into()],
    };
    Ok(Some(Body::Text(prettyplease::unparse(&file)).into()))
}

/// For `rpc Ping`, tonic-build declares a private `struct PingSvc` where it also names the trait.
/// If the service is `PingSvc` too, this renames the struct, so that the public names stay.
fn unhide_trait(tokens: TokenStream, name: &str) -> TokenStream {
    // The struct is named only after these tokens, and the trait never is.
    let mut names_struct = false;
    let renamed = tokens.into_iter().map(|token| {
        let is_struct = std::mem::replace(
            &mut names_struct,
            match &token {
                TokenTree::Ident(word) => word == "struct" || word == "for",
                TokenTree::Punct(mark) => mark.as_char() == '=',
                _ => false,
            },
        );
        match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), unhide_trait(group.stream(), name)).into()
            }
            TokenTree::Ident(word) if is_struct && name.ends_with("Svc") && word == name => {
                Ident::new(&format!("{name}_"), word.span()).into()
            }
            other => other,
        }
    });
    renamed.collect()
}

struct Service<'a> {
    source: &'a descriptor::Service,
    package: &'a str,
    name: String,
    comment: Vec<String>,
    methods: Vec<Method<'a>>,
}

struct Method<'a> {
    source: &'a descriptor::Method,
    name: String,
    comment: Vec<String>,
    request: TokenStream,
    response: TokenStream,
}

impl<'a> Service<'a> {
    fn new(
        scope: &Scope<'a>,
        source: &'a descriptor::Service,
        is_client: bool,
    ) -> Result<Self, Error> {
        let (sent, received) = ("::wireview::grpc::Encoded", "::wireview::Shared");
        let (request, response) = if is_client {
            (sent, received)
        } else {
            (received, sent)
        };
        let schema_names: Vec<_> = source.methods.iter().map(|rpc| &*rpc.item.name).collect();
        let names = taken(TAKEN_METHODS).claim_all(&schema_names, snake);
        let methods = source.methods.iter().zip(names).map(|(source, name)| {
            Ok(Method {
                source,
                name,
                comment: comment(&source.item),
                request: wrapped(scope, request, source.input)?,
                response: wrapped(scope, response, source.output)?,
            })
        });
        Ok(Self {
            source,
            package: &scope.plan.pool.files[source.file].package,
            name: taken(TAKEN_TYPES).claim(upper_camel(short_name(&source.item.name))),
            comment: comment(&source.item),
            methods: methods.collect::<Result<_, Error>>()?,
        })
    }
}

fn taken(idents: &str) -> Names {
    let mut names = Names::default();
    for ident in idents.split(' ') {
        names.claim(ident.into());
    }
    names
}

/// tonic-build adds the space after `///` only where a line has no indentation.
fn comment(item: &descriptor::Item) -> Vec<String> {
    docs::of(item)
        .iter()
        .map(|line| format!(" {line}"))
        .collect()
}

/// `wrapper<Message>`, as a module inside that of `scope` spells it.
fn wrapped(scope: &Scope<'_>, wrapper: &str, message: usize) -> Result<TokenStream, Error> {
    let plan = scope.plan;
    let mut path = scope.type_path(TypeId::Message(message));
    if plan
        .selection
        .find_extern(&plan.pool.messages[message].item.name)
        .is_none()
    {
        path = format!("super::{}", path.trim_start_matches("self::"));
    }
    let tokens = format!("{wrapper}<{path}>").parse();
    tokens.map_err(|_| Error::new(format_args!("`{path}` is not a Rust path")))
}

impl<'a> tonic_build::Service for Service<'a> {
    type Comment = String;
    type Method = Method<'a>;

    fn name(&self) -> &str {
        &self.name
    }

    fn package(&self) -> &str {
        self.package
    }

    fn identifier(&self) -> &str {
        short_name(&self.source.item.name)
    }

    fn methods(&self) -> &[Method<'a>] {
        &self.methods
    }

    fn comment(&self) -> &[String] {
        &self.comment
    }
}

impl tonic_build::Method for Method<'_> {
    type Comment = String;

    fn name(&self) -> &str {
        &self.name
    }

    fn identifier(&self) -> &str {
        &self.source.item.name
    }

    fn codec_path(&self) -> &str {
        "::wireview::grpc::Codec"
    }

    fn client_streaming(&self) -> bool {
        self.source.client_streaming
    }

    fn server_streaming(&self) -> bool {
        self.source.server_streaming
    }

    fn comment(&self) -> &[String] {
        &self.comment
    }

    fn deprecated(&self) -> bool {
        self.source.item.deprecated
    }

    fn request_response_name(&self, _: &str, _: bool) -> (TokenStream, TokenStream) {
        (self.request.clone(), self.response.clone())
    }
}
