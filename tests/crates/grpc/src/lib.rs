//! A server with every kind of call, for clients in Rust and in Python to be tested against.

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use tonic::codec::CompressionEncoding;
use tonic::service::Routes;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status, Streaming};
use wireview::grpc::Encoded;
use wireview::well_known::Empty;
use wireview::{Encode, Shared, View};

use notes::Note;
use notes::notes_server::{Notes, NotesServer};

wireview::include_protos!("notes.rs");

/// Serves `routes` in a task, on a free port of the loopback interface, and gives its URL.
pub fn spawn(routes: Routes) -> String {
    let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", incoming.local_addr().unwrap());
    let router = Server::builder().add_routes(routes);
    tokio::spawn(router.serve_with_incoming(incoming.with_nodelay(Some(true))));
    url
}

/// The service `Notes`.
pub fn routes() -> Routes {
    let server = NotesServer::new(Handlers).accept_compressed(CompressionEncoding::Gzip);
    Routes::new(server.send_compressed(CompressionEncoding::Gzip))
}

#[derive(Encode)]
struct Borrowed<'a> {
    #[wire(1)]
    text: &'a str,
}

#[derive(Encode)]
#[wire(patches = Note)]
struct Redaction<'a> {
    #[wire(2)]
    secret: Option<&'a str>,
}

struct Handlers;

type One = Request<Shared<Note>>;
type Many = Request<Streaming<Shared<Note>>>;
type Reply<T = Encoded<Note>> = Result<Response<T>, Status>;
type Replies = BoxStream<'static, Result<Encoded<Note>, Status>>;

#[tonic::async_trait]
impl Notes for Handlers {
    type WordsStream = Replies;
    type EchoStream = Replies;

    async fn quote(&self, request: One) -> Reply {
        let earlier = request.get_ref().view().reply_to()?;
        let text = earlier.unwrap_or_default().text()?;
        Ok(Response::new(Encoded::new(&Borrowed { text })?))
    }

    async fn redact(&self, request: One) -> Reply {
        let patch = wireview::patch(request.get_ref().view(), &Redaction { secret: None });
        Ok(Response::new(Encoded::new(&patch)?))
    }

    async fn words(&self, request: One) -> Reply<Replies> {
        let words = request.get_ref().view().text()?.split_whitespace();
        let replies: Vec<_> = words.map(|text| Encoded::new(&Borrowed { text })).collect();
        Ok(Response::new(stream::iter(replies).err_into().boxed()))
    }

    async fn join(&self, mut request: Many) -> Reply {
        let mut joined = Note::default();
        while let Some(note) = request.get_mut().message().await? {
            joined.text += note.view().text()?;
        }
        Ok(Response::new(joined.into()))
    }

    async fn echo(&self, request: Many) -> Reply<Replies> {
        let replies = request.into_inner().and_then(async |note| {
            note.view().validate()?;
            Ok(note.into())
        });
        Ok(Response::new(replies.boxed()))
    }

    async fn ping(&self, _: Request<Shared<Empty>>) -> Reply<Encoded<Empty>> {
        Ok(Response::new(Encoded::default()))
    }
}
