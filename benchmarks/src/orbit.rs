//! Orbits a unit as the workbench's page does, over HTTP, and times the page's other questions.
//!
//! These are times on the clock, as the server uses all cores and the user waits for the reply.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use mantlet_workbench::{Options, Server};
use serde_json::{Value, json};

use crate::race::{median, print_table};

const SIZE: [u32; 2] = [1280, 720];
/// Two turns around the unit.
const FRAMES: u32 = 240;
/// The page's own for a tank in a picture this wide.
const ZOOM: f64 = 1.3;

pub fn run(models: &[PathBuf]) -> Result<()> {
    // Nothing is saved, so this folder is never made.
    let pack = std::env::temp_dir().join(format!("mantlet-orbit-{}", std::process::id()));
    let server = Server::bind(Options { pack, ..Options::default() })?;
    let mut client = Client(BufReader::new(TcpStream::connect(server.address())?));
    client.0.get_ref().set_nodelay(true)?;
    std::thread::spawn(|| server.run());

    let mut rows = vec![
        client.orbit("medium", "", false)?,
        client.orbit("medium", "", true)?,
        client.orbit("galleon", "", false)?,
    ];
    for model in models {
        let (unit, query) = client.fit(model)?;
        rows.push(client.orbit(&unit, &query, false)?);
    }
    let header = ["Unit", "Frames a second", "Slowest 5 %", "Draft's width", "Full picture"];
    print_table("Orbiting at 1280×720; the goal is 30 frames a second", &header, rows);

    let mut pixel = map("medium", 35);
    pixel["pixel"] = json!([640, 360]);
    let questions = [
        ("armor/pixel", pixel),
        (
            "ask/shoot",
            json!({ "target": "medium", "with": "m72", "from": [100, 1.2, 0], "at": [0, 1.2, 0] }),
        ),
        ("ask/show", json!({ "name": "medium" })),
        ("ask/fly", json!({ "ships": "goldfish" })),
        ("ask/swing", json!({ "weapon": "longsword", "against": "gambeson" })),
        ("ask/loose", json!({ "bow": "war-bow", "against": "hauberk" })),
        ("ask/odds", json!({ "expression": "4d6kh3" })),
        ("ask/character/show", json!({ "who": "ysolde" })),
        ("ask/fight", json!({ "scenario": "tank-duel" })),
        ("ask/weakspots", json!({ "target": "medium", "with": "m72" })),
    ];
    let rows = questions
        .iter()
        .map(|(path, body)| Ok(vec![path.to_string(), milliseconds(client.median_s(path, body)?)]));
    print_table("Other questions", &["Route", "Reply"], rows.collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn map(unit: &str, yaw_deg: u32) -> Value {
    json!({
        "target": unit, "with": "m72", "yaw": format!("{yaw_deg}deg"), "pitch": "14deg",
        "size": SIZE, "zoom": ZOOM, "steady": true, "bare": true,
    })
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.1} ms", 1e3 * seconds)
}

/// One connection that stays open, as a browser's does.
struct Client(BufReader<TcpStream>);

impl Client {
    /// Asks for one draft after another, and decodes each as a browser must.
    fn orbit(&mut self, unit: &str, query: &str, xray: bool) -> Result<Vec<String>> {
        let path = format!("armor/frame{query}");
        let (mut scale, mut times, mut widths) = (json!(1), Vec::new(), Vec::new());
        for frame in 0..FRAMES {
            let mut request = json!({ "map": map(unit, 3 * frame), "scale": scale, "xray": xray });
            request["map"]["draft"] = true.into();
            let start = Instant::now();
            let reply = self.post(&path, request.to_string().as_bytes())?;
            let end = reply.iter().position(|&byte| byte == b'\n').context("a frame has a head")?;
            scale = serde_json::from_slice::<Value>(&reply[..end])?["next_scale"].take();
            let mut png = png::Decoder::new(std::io::Cursor::new(&reply[end + 1..])).read_info()?;
            let mut pixels = vec![0; png.output_buffer_size().context("a frame fits in memory")?];
            widths.push(f64::from(png.next_frame(&mut pixels)?.width));
            times.push(start.elapsed().as_secs_f64());
        }
        times.sort_by(f64::total_cmp);
        Ok(vec![
            format!("{unit}{}", if xray { ", X-ray" } else { "" }),
            format!("{:.0}", f64::from(FRAMES) / times.iter().sum::<f64>()),
            milliseconds(times[times.len() * 95 / 100]),
            format!("{} px", median(widths)),
            milliseconds(self.median_s(&path, &json!({ "map": map(unit, 35), "xray": xray }))?),
        ])
    }

    /// Drops a model on the server, and gives its tank's name and the query that asks about it.
    fn fit(&mut self, model: &Path) -> Result<(String, String)> {
        let name = model.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(|c: char| !(c.is_ascii_alphanumeric() || c == '.'), "-");
        let glance = self.post(&format!("models?file={name}"), &std::fs::read(model)?)?;
        let glance: Value = serde_json::from_slice(&glance)?;
        let (id, name) = (&glance["id"], glance["name"].as_str().context("it has a name")?);
        let model = json!({ "length": "7 m", "forward": glance["forward"], "up": glance["up"], "skin": true });
        let tank = json!({ "name": name, "tank": { "extends": "medium", "model": model } });
        self.post(&format!("models/{id}"), tank.to_string().as_bytes())?;
        Ok((name.into(), format!("?draft={id}")))
    }

    fn median_s(&mut self, path: &str, body: &Value) -> Result<f64> {
        let time = |_| {
            let start = Instant::now();
            self.post(path, body.to_string().as_bytes()).map(|_| start.elapsed().as_secs_f64())
        };
        Ok(median((0..11).map(time).collect::<Result<_>>()?))
    }

    fn post(&mut self, path: &str, body: &[u8]) -> Result<Vec<u8>> {
        let head = format!(
            "POST /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        self.0.get_mut().write_all(&[head.as_bytes(), body].concat())?;
        let lines = (&mut self.0).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
        let mut reply = vec![0; length.context("a reply tells its length")?.parse()?];
        self.0.read_exact(&mut reply)?;
        ensure!(head[0].contains(" 200 "), "{path}: {}", String::from_utf8_lossy(&reply));
        Ok(reply)
    }
}
