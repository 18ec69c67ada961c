//! The spatial index: things sorted into the cells of the ground plan.

use std::ops::Range;

use glam::{DVec2, UVec2};

/// Items at places. There are about as many cells as items, so a rebuild costs time in proportion
/// to them, whatever the size of the map, and allocates nothing once the memory has grown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<T> {
    /// The box around all places.
    min: DVec2,
    max: DVec2,
    cells_per_m: f64,
    cells: UVec2,
    /// Where each cell's items start, row by row, and then their total.
    starts: Vec<u32>,
    items: Vec<(DVec2, T)>,
}

impl<T: Copy + Default> Grid<T> {
    /// Replaces the items. Within a cell they keep their order.
    pub fn rebuild(&mut self, items: &[(DVec2, T)]) {
        let widen = |(min, max): (DVec2, DVec2), &(place, _): &_| (min.min(place), max.max(place));
        (self.min, self.max) = items.iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), widen);
        let (size, wanted) = ((self.max - self.min).max(DVec2::ONE), items.len().max(1) as f64);
        self.cells_per_m =
            (wanted / size.element_product()).sqrt().min(wanted / size.max_element());
        self.cells = (size * self.cells_per_m).as_uvec2() + 1;

        // A counting sort: the running sum gives each cell's end, and filling moves it to the start.
        self.starts.clear();
        self.starts.resize(self.cells.element_product() as usize + 1, 0);
        for &(place, _) in items {
            let cell = self.index(self.cell(place));
            self.starts[cell] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.items.resize(items.len(), Default::default());
        for &item in items.iter().rev() {
            let cell = self.index(self.cell(item.0));
            self.starts[cell] -= 1;
            self.items[self.starts[cell] as usize] = item;
        }
    }

    /// The items whose places are in the box from `min` to `max`, with those places.
    pub fn within(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = (DVec2, T)> {
        let items = self.rows(min, max).flatten().copied();
        items.filter(move |(place, _)| place.cmpge(min).all() & place.cmple(max).all())
    }

    /// The items of the cells that the box reaches into, row by row.
    pub fn rows(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = &[(DVec2, T)]> {
        let overlaps =
            !self.items.is_empty() && min.cmple(self.max).all() && max.cmpge(self.min).all();
        let (first, last) =
            if overlaps { (self.cell(min), self.cell(max)) } else { (UVec2::ONE, UVec2::ZERO) };
        (first.y..last.y + 1).map(move |row| &self.items[self.run(row, first.x, last.x)])
    }

    /// Visits each two items once that are within `reach` of each other on both axes.
    pub fn for_each_pair(&self, reach: f64, mut visit: impl FnMut(T, T)) {
        for (index, &(place, item)) in self.items.iter().enumerate() {
            let (first, last) = (self.cell(place - DVec2::X * reach), self.cell(place + reach));
            for row in first.y..last.y + 1 {
                let Range { start, end } = self.run(row, first.x, last.x);
                for &(other_place, other) in &self.items[start.max(index + 1)..end] {
                    if (other_place - place).abs().max_element() <= reach {
                        visit(item, other);
                    }
                }
            }
        }
    }

    /// Where the items of `row` are, from its `first` cell to its `last`.
    fn run(&self, row: u32, first: u32, last: u32) -> Range<usize> {
        let start = |column| self.starts[self.index(UVec2::new(column, row))] as usize;
        start(first)..start(last + 1)
    }

    fn cell(&self, place: DVec2) -> UVec2 {
        ((place - self.min) * self.cells_per_m).as_uvec2().min(self.cells - 1)
    }

    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Purpose};

    #[test]
    fn a_query_finds_what_a_scan_finds() {
        let mut roll = Dice::new(1, 0, Purpose::Terrain).roll();
        let mut grid = Grid::default();
        for (count, stretch) in [(0, 1.0), (1, 1.0), (500, 1.0), (500, 0.0), (40, 1e4)] {
            let spread = DVec2::new(100.0, 100.0 * stretch);
            let items: Vec<(DVec2, u32)> =
                (0..count).map(|id| (roll.in_disk() * spread, id)).collect();
            grid.rebuild(&items);

            let (mut pairs, reach) = (Vec::new(), 7.0);
            grid.for_each_pair(reach, |a, b| pairs.push((a.min(b), a.max(b))));
            pairs.sort_unstable();
            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            let way = |(a, b): (u32, u32)| items[a as usize].0 - items[b as usize].0;
            let near = all.filter(|&pair| way(pair).abs().max_element() <= reach);
            assert_eq!(pairs, near.collect::<Vec<_>>());

            for _ in 0..200 {
                let min = roll.in_disk() * spread * 1.5 - 1.0;
                let max = min + roll.unit() * spread + 2.0;
                let mut found: Vec<u32> = grid.within(min, max).map(|(_, id)| id).collect();
                found.sort_unstable();
                let inside = items.iter().filter(|(at, _)| at.clamp(min, max) == *at);
                assert_eq!(found, inside.map(|&(_, id)| id).collect::<Vec<_>>());
            }
        }
    }
}
