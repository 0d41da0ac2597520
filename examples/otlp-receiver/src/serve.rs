//! Everything around the handler: the listener, the counts and printing them.

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tonic::service::Routes;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

const DEFAULT_ADDRESS: &str = "127.0.0.1:4317";
const REPORT_INTERVAL: Duration = Duration::from_secs(10);

/// How many spans each service has sent.
#[derive(Default)]
pub struct Tally(Mutex<BTreeMap<String, usize>>);

impl Tally {
    pub fn add(&self, service: Option<&str>, spans: usize) {
        let service = service.unwrap_or("unknown_service");
        let mut counts = self.0.lock().unwrap();
        match counts.get_mut(service) {
            Some(count) => *count += spans,
            None => drop(counts.insert(service.into(), spans)),
        }
    }

    fn print(&self) {
        let counts = self.0.lock().unwrap().clone();
        println!("{:>12}  service", "spans");
        for (service, count) in counts {
            println!("{count:>12}  {}", service.escape_debug());
        }
    }
}

/// Serves until Ctrl-C, and prints the counts now and then and at the end.
pub fn run(address: Option<String>, routes: fn(Arc<Tally>) -> Routes) -> ExitCode {
    let address = address.as_deref().unwrap_or(DEFAULT_ADDRESS);
    match serve(address, routes) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot serve on {address}: {error}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn serve(address: &str, routes: fn(Arc<Tally>) -> Routes) -> Result<(), Box<dyn Error>> {
    let incoming = TcpIncoming::bind(address.parse()?)?.with_nodelay(Some(true));
    println!("listening on {}", incoming.local_addr()?);
    let tally = Arc::<Tally>::default();
    let router = Server::builder().add_routes(routes(tally.clone()));
    let report = async {
        loop {
            tokio::time::sleep(REPORT_INTERVAL).await;
            tally.print();
        }
    };
    tokio::select! {
        ended = router.serve_with_incoming(incoming) => ended?,
        interrupted = tokio::signal::ctrl_c() => interrupted?,
        () = report => {}
    }
    tally.print();
    Ok(())
}
