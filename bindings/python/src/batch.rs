//! Work on NumPy arrays of rays, without the GIL and on any number of threads.

use std::{num::NonZero, thread};

use mantlet::{check, mesh::Ray};
use mantlet_pack::Fault;
use numpy::PyReadonlyArray2;
use pyo3::{prelude::*, types::PyDict};

use crate::convert::Result;

/// Rays are read and traced this many at a time, so that they stay in the cache.
const CHUNK: usize = 512;
/// A thread does at most this many between two looks for Ctrl-C.
const MOST_A_TURN: usize = 1 << 17;
/// Fewer rays than this are not worth a thread.
const LEAST_A_THREAD: usize = 1 << 12;
const MOST_THREADS: usize = 1024;

/// An (n, 3) array in C's order.
pub type Vectors<'py> = PyReadonlyArray2<'py, f64>;

/// The results for a stretch of rays, of which each has any number of rows.
pub trait Columns: Default + Send {
    /// Makes room for `rays` more, going by the rows that those so far have needed.
    fn reserve(&mut self, rays: usize);

    /// Adds the results of the next stretch.
    fn append(&mut self, next: Self);

    /// Hands each column to NumPy, without a copy.
    fn into_arrays(self, py: Python<'_>) -> Result<Bound<'_, PyDict>>;
}

/// Defines [`Columns`]: the `offsets` of each ray's rows, a vector for each field of a row, and
/// one for each field of a ray.
macro_rules! columns {
    ($name:ident { $($row:ident: $of_row:ty),* } $($ray:ident: $of_ray:ty),*) => {
        struct $name {
            offsets: Vec<i64>,
            $($row: Vec<$of_row>,)*
            $($ray: Vec<$of_ray>,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { offsets: vec![0], $($row: Vec::new(),)* $($ray: Vec::new(),)* }
            }
        }

        impl Columns for $name {
            fn reserve(&mut self, rays: usize) {
                let done = self.offsets.len() - 1;
                let rows = 1.1 * self.offsets[done] as f64 * rays as f64 / done as f64;
                self.offsets.reserve(rays);
                $(self.$ray.reserve(rays);)*
                // It is only a guess, and the columns grow anyway.
                $(self.$row.try_reserve(rows as usize).ok();)*
            }

            fn append(&mut self, next: Self) {
                let before = self.offsets[self.offsets.len() - 1];
                self.offsets.extend(next.offsets[1..].iter().map(|end| before + end));
                $(self.$row.extend(next.$row);)*
                $(self.$ray.extend(next.$ray);)*
            }

            fn into_arrays(self, py: Python<'_>) -> Result<Bound<'_, PyDict>> {
                use numpy::IntoPyArray;
                let arrays = PyDict::new(py);
                arrays.set_item("offsets", self.offsets.into_pyarray(py))?;
                $(arrays.set_item(stringify!($row), self.$row.into_pyarray(py))?;)*
                $(arrays.set_item(stringify!($ray), self.$ray.into_pyarray(py))?;)*
                Ok(arrays)
            }
        }
    };
}
pub(crate) use columns;

/// Calls `trace` with the number of a chunk's first ray, its rays, and a thread's own memory.
/// The order of the results does not depend on `threads`.
pub fn run<S: Default, C: Columns>(
    py: Python,
    [origins, directions]: [&Vectors; 2],
    threads: Option<usize>,
    trace: impl Fn(usize, &[Ray], &mut S, &mut C) + Sync,
) -> Result<C> {
    let (origins, directions) = (rows(origins)?, rows(directions)?);
    let count = origins.len();
    if directions.len() != count {
        let problem = format!("there are {count} origins and {} directions", directions.len());
        return Err(Fault::new(problem).fix("give one of each for every ray").into());
    }
    let threads = thread_count(threads, count)?;
    let turn = count.div_ceil(threads).clamp(1, MOST_A_TURN);

    // Adds a turn's rays from `first` on to `out`, which is to hold all up to `last` in the end.
    let stretch = |first: usize, last: usize, out: &mut C| -> Result<(), Fault> {
        let (mut rays, mut scratch) = (Vec::new(), S::default());
        let end = count.min(first + turn);
        for start in (first..end).step_by(CHUNK) {
            let next = end.min(start + CHUNK);
            rays.clear();
            rays.extend(origins[start..next].iter().zip(&directions[start..next]).map(
                |(&origin, &direction)| Ray { origin: origin.into(), direction: direction.into() },
            ));
            check::rays(&mut rays)
                .map_err(|(index, error)| Fault::new(format!("row {}: {error}", start + index)))?;
            trace(start, &rays, &mut scratch, out);
            if start == first {
                out.reserve(last - next);
            }
        }
        Ok(())
    };

    let mut all = C::default();
    for first in (0..count).step_by(turn * threads) {
        py.check_signals()?;
        let others = (first..count).step_by(turn).take(threads).skip(1);
        py.detach(|| {
            thread::scope(|scope| {
                let apart = |first: usize| {
                    scope.spawn(move || {
                        let mut own = C::default();
                        stretch(first, count.min(first + turn), &mut own).map(|()| own)
                    })
                };
                let others: Vec<_> = others.map(apart).collect();
                stretch(first, count, &mut all)?;
                others.into_iter().try_for_each(|other| {
                    other.join().expect("tracing does not panic").map(|own| all.append(own))
                })
            })
        })?;
    }
    Ok(all)
}

fn rows<'a>(array: &'a Vectors) -> Result<&'a [[f64; 3]]> {
    Ok(array.as_slice().map_err(PyErr::from)?.as_chunks().0)
}

fn thread_count(asked: Option<usize>, rays: usize) -> Result<usize, Fault> {
    let useful = (rays / LEAST_A_THREAD).max(1);
    match asked {
        Some(threads @ 1..=MOST_THREADS) => Ok(threads.min(useful)),
        Some(_) => Err(Fault::new(format!("a batch has 1 to {MOST_THREADS} threads"))),
        None if useful == 1 => Ok(1),
        None => Ok(thread::available_parallelism().map_or(1, NonZero::get).min(useful)),
    }
}
