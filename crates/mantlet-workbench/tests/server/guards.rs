//! Who may ask, and what is out of reach.

use std::fs;

use serde_json::json;

use crate::Bench;

#[test]
fn only_its_own_page_and_local_programs_are_answered() {
    let bench = Bench::start(&[]);
    assert!(bench.address.ip().is_loopback());
    let (own, port) = (format!("Host: {}\r\n", bench.address), bench.address.port());
    for headers in [
        own.clone(),
        format!("{own}Origin: http://{}\r\n", bench.address),
        format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"),
    ] {
        assert_eq!(bench.raw("POST /api/ask/list", &headers, b"").status, 200, "{headers}");
    }
    // These names are only text in a header. Every request goes to the test's own server.
    for headers in [
        String::new(),
        format!("Host: other.invalid:{port}\r\n"),
        format!("Host: localhost.other.invalid:{port}\r\n"),
        format!("{own}Origin: http://other.invalid\r\n"),
        format!("{own}Origin: http://127.0.0.1:{}\r\n", port - 1),
        format!("{own}Origin: null\r\n"),
    ] {
        for request in ["GET /", "POST /api/ask/list", "GET /api/pack/watch"] {
            bench.raw(request, &headers, b"").refuses(403, "only its own page");
        }
    }
}

#[test]
fn the_page_runs_only_its_own_files_and_no_others_are_served() {
    let bench = Bench::start(&[]);
    let page = bench.send("GET /", b"");
    assert!(
        page.head.contains("text/html")
            && page.head.contains("default-src 'none'; script-src 'self';")
    );
    assert!(bench.send("GET /main.js", b"").head.contains("javascript"));
    for path in [
        "/../Cargo.toml",
        "/%2e%2e/Cargo.toml",
        &format!("/{}/Cargo.toml", env!("CARGO_MANIFEST_DIR")),
    ] {
        bench.send(&format!("GET {path}"), b"").refuses(404, "there is nothing");
    }
}

#[test]
fn files_outside_the_pack_are_out_of_reach() {
    let bench = Bench::start(&[("pack.toml", "format = 1\n")]);
    let (inside, outside) = (bench.pack.join("a.obj"), bench.root.path().join("a.obj"));
    for file in [&inside, &outside] {
        fs::write(file, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    }
    assert_eq!(bench.post("ask/model", json!({ "file": inside })).json()["report"]["triangles"], 1);
    bench.post("ask/model", json!({ "file": outside })).refuses(422, "not a file of the pack's");
    #[cfg(unix)]
    {
        let link = bench.pack.join("link.obj");
        std::os::unix::fs::symlink(&outside, &link).unwrap();
        bench.post("ask/model", json!({ "file": link })).refuses(422, "not a file of the pack's");
    }
    let over = json!({ "kind": "shells", "output": inside, "force": true });
    bench.post("ask/export", over).refuses(422, "already exists");
}

#[test]
fn a_body_is_capped_and_must_be_json() {
    let bench = Bench::start(&[]);
    bench.send("POST /api/ask/list", &vec![b' '; (1 << 20) + 1]).refuses(413, "limit of 1 MiB");
    bench.send("POST /api/ask/list", b"{kind").refuses(422, "cannot read the request's JSON");
}

#[test]
fn jobs_are_capped_and_hold_up_nothing() {
    let bench = Bench::start(&[]);
    let runs = |runs: u64| json!({ "scenario": "sword-duel", "runs": runs });
    bench.post("ask/balance", runs(1)).refuses(422, "/api/jobs/balance");
    let end = |id| bench.wait_for(&format!("job/{id}"), |job| job["running"] == false);
    let huge = bench.post("jobs/balance", runs(1_000_001)).json()["id"].clone();
    assert!(end(huge)["errors"].to_string().contains("the limit here is 1000000"));

    let ids = [(); 2].map(|()| bench.post("jobs/balance", runs(1_000_000)).json()["id"].clone());
    bench.post("jobs/balance", runs(1)).refuses(429, "running already");
    assert_eq!(bench.post("ask/roll", json!({ "expression": "2d6" })).json()["ending"], "done");
    for id in ids {
        bench.wait_for(&format!("job/{id}"), |job| job["progress"]["played"].as_u64() > Some(0));
        bench.send(&format!("DELETE /api/job/{id}"), b"").json();
        let job = end(id);
        assert_eq!(job["answer"]["ending"], "cancelled");
        assert_eq!(job["answer"]["report"]["runs"], job["progress"]["played"]);
    }
}
