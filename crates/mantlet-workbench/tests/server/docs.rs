//! Runs the `http` blocks of the API's manual: a request, an empty line, and what its reply holds.

use serde_json::Value;

use crate::Bench;

#[test]
fn every_example_holds() {
    let (bench, page) = (Bench::start(&[]), include_str!("../../../../docs/api.md"));
    let blocks: Vec<&str> = page.split("```http\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (request, reply) = block.split("```").next().unwrap().split_once("\n\n").unwrap();
        let (line, body) = request.split_once('\n').unwrap_or((request, ""));
        let (status, shown) = reply.split_once('\n').unwrap();
        let reply = bench.send(line, body.as_bytes());
        let json = serde_json::Deserializer::from_slice(&reply.body).into_iter().next();
        let (json, shown) = (json.unwrap().unwrap(), serde_json::from_str(shown).unwrap());
        assert!(status == reply.status.to_string() && holds(&json, &shown), "{line}\n{json:#}");
    }
}

/// An example may leave out fields, the ends of lists, and digits after the second decimal.
fn holds(value: &Value, shown: &Value) -> bool {
    match shown {
        Value::Object(fields) => {
            fields.iter().all(|(key, it)| value.get(key).is_some_and(|own| holds(own, it)))
        }
        Value::Array(items) => items.iter().enumerate().all(|(at, it)| holds(&value[at], it)),
        Value::Number(it) => {
            value.as_f64().zip(it.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 0.005)
        }
        _ => value == shown,
    }
}
