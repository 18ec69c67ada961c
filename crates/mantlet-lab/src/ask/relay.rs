//! Long output that several threads make, and one writes in order.
//!
//! The threads are its own. An answer is printed by its caller, who may be in a forked process,
//! where rayon's are gone.

use std::{
    io::{self, Write},
    num::NonZero,
    ops::Range,
    sync::mpsc,
    thread,
};

/// A thread prints this many items in one go.
const STRETCH: usize = 64;

/// Writes `count` items, of which `print` adds any stretch to some bytes.
pub(super) fn write(
    out: &mut dyn Write,
    count: usize,
    print: impl Fn(Range<usize>, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let stretches = count.div_ceil(STRETCH);
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(stretches);
    let print = &print;
    thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(4);
            let work = move || {
                let mut room = 0;
                for start in (first * STRETCH..count).step_by(threads * STRETCH) {
                    let mut bytes = Vec::with_capacity(room);
                    let printed = print(start..count.min(start + STRETCH), &mut bytes);
                    room = room.max(bytes.len());
                    // The writer has failed, as at a closed pipe.
                    if sender.send(printed.map(|()| bytes)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).map(|_| receiver)
        };
        let receivers = (0..threads).map(start).collect::<io::Result<Vec<_>>>()?;
        let mut in_turn = receivers.iter().cycle().take(stretches);
        in_turn.try_for_each(|receiver| out.write_all(&receiver.recv().map_err(io::Error::other)??))
    })
}
