//! The workbench: a server on the loopback address, and the page that it serves.
//!
//! The page holds no rule of its own. It asks the questions of [`mantlet_lab::ask`], over the API
//! that `docs/api.md` describes.
//!
//! ```no_run
//! use mantlet_workbench::{Options, Server};
//!
//! let server = Server::bind(Options { pack: "my-pack".into(), ..Options::default() })?;
//! println!("http://{}", server.address());
//! server.run()?;
//! # Ok::<(), mantlet_pack::Fault>(())
//! ```

mod bench;
mod guard;
mod kept;
mod page;
mod reply;
mod routes;
mod shelf;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::Arc,
};

use axum::{Router, middleware, routing::get, serve::ListenerExt};
use mantlet_pack::{Fault, key::Setting};

use crate::bench::Bench;

/// What to serve, and where.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The pack folder or file that is watched and saved to. A folder need not exist yet.
    pub pack: PathBuf,
    /// Packs that are loaded before it, and never written.
    pub beneath: Vec<PathBuf>,
    /// Overrides on top of all.
    pub settings: Vec<Setting>,
    /// The trait library, if not the one in the user's data folder.
    pub library: Option<PathBuf>,
    /// On 127.0.0.1. With 0 the system chooses one.
    pub port: u16,
}

/// A workbench that has its port and its packs.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    bench: Arc<Bench>,
}

impl Server {
    /// Takes the port and loads the packs. A broken pack is no error here: the page shows it.
    pub fn bind(options: Options) -> Result<Self, Fault> {
        let port = options.port;
        let failed = |error: io::Error| {
            Fault::new(format!("cannot listen on port {port}: {}", error.kind()))
                .fix("choose another with --port, or 0 for any that is free")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Self { listener, address, bench: Arc::new(Bench::new(options)) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the program ends.
    pub fn run(self) -> Result<(), Fault> {
        let Self { listener, bench, .. } = self;
        let watched = Arc::clone(&bench);
        std::thread::spawn(move || watched.shelf.watch());
        let router = Router::new()
            .nest("/api", routes::all())
            .fallback(get(page::file))
            .layer(middleware::from_fn(guard::own_page_only))
            .with_state(bench);
        // This one thread only moves bytes. All work is done on others.
        let serve = || {
            listener.set_nonblocking(true)?;
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener)?;
                axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
            })
        };
        serve().map_err(|error| Fault::new(format!("the server stopped: {error}")))
    }
}
