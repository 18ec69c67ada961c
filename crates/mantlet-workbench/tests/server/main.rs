//! The server as its clients meet it, over HTTP on the loopback address.

mod armor;
mod battles;
mod docs;
mod guards;
mod questions;

use std::{
    fs,
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    path::PathBuf,
    time::{Duration, Instant},
};

use mantlet_workbench::{Options, Server};
use serde_json::Value;
use tempfile::TempDir;

/// A running workbench, whose pack is the folder `pack` in a new folder.
struct Bench {
    root: TempDir,
    pack: PathBuf,
    address: SocketAddr,
}

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Bench {
    /// With no `files`, the pack's folder is not made.
    fn start(files: &[(&str, &str)]) -> Self {
        Self::start_on("pack", files)
    }

    /// The same with another pack than the folder, such as `pack/one.toml`.
    fn start_on(served: &str, files: &[(&str, &str)]) -> Self {
        let root = tempfile::tempdir().unwrap();
        let pack = root.path().join("pack");
        for (name, text) in files {
            fs::create_dir_all(&pack).unwrap();
            fs::write(pack.join(name), text).unwrap();
        }
        let library = Some(root.path().join("traits.sqlite"));
        let options = Options { pack: root.path().join(served), library, ..Options::default() };
        let server = Server::bind(options).unwrap();
        let address = server.address();
        std::thread::spawn(|| server.run());
        Self { root, pack, address }
    }

    /// Sends a `request`, such as `GET /`, with just these headers.
    fn raw(&self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let length = body.len();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n"
        );
        // A server that refuses a body may close before all of it is sent.
        stream.write_all(&[head.as_bytes(), body].concat()).ok();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).ok();
        let end = bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end].into()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].into() }
    }

    fn send(&self, request: &str, body: &[u8]) -> Reply {
        self.raw(request, &format!("Host: {}\r\n", self.address), body)
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        self.send(&format!("POST /api/{path}"), body.to_string().as_bytes())
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.send(&format!("GET /api/{path}"), b"").json()
    }

    /// Gets `path` until `is_ready`.
    #[track_caller]
    fn wait_for(&self, path: &str, is_ready: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let value = self.get(path);
            if is_ready(&value) {
                return value;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "{value}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Reply {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks that it is a refusal with this status, which says this.
    #[track_caller]
    fn refuses(&self, status: u16, told: &str) {
        let body = String::from_utf8_lossy(&self.body);
        assert!(
            self.status == status && body.starts_with(r#"{"errors":"#) && body.contains(told),
            "{} {body}",
            self.status
        );
    }
}
