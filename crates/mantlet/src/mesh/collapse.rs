//! The second step of a build: choosing which branches of the binary tree become 8-wide nodes, so
//! that their total area is least. The method is from Ylitie, Karras and Laine, "Efficient
//! Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs" (2017), section 3.1.

use super::split::Branch;
use super::tree::WIDTH;

/// The cheapest way to fit a branch into n + 1 lanes of a node, for each n.
#[derive(Clone, Copy, Default)]
struct Fit {
    /// The total area of the nodes that it then needs.
    cost: [f32; WIDTH],
    /// How many of those lanes go to its first child.
    first: [u8; WIDTH],
}

/// The best collapse of a binary tree.
pub(super) struct Collapse<'a> {
    branches: &'a [Branch],
    fits: Vec<Fit>,
}

impl<'a> Collapse<'a> {
    pub fn new(branches: &'a [Branch]) -> Self {
        let mut fits = vec![Fit::default(); branches.len()];
        for (at, branch) in branches.iter().enumerate().rev() {
            let Some([first, second]) = branch.children else { continue };
            let mut fit = Fit { cost: [f32::INFINITY; WIDTH], first: [0; WIDTH] };
            for lanes in 2..=WIDTH {
                for share in 1..lanes {
                    let cost = fits[first].cost[share - 1] + fits[second].cost[lanes - share - 1];
                    if cost < fit.cost[lanes - 1] {
                        (fit.cost[lanes - 1], fit.first[lanes - 1]) = (cost, share as u8);
                    }
                }
            }
            // Given a single lane, the branch becomes a node with all lanes of its own.
            fit.cost[0] = branch.extent.area() + fit.cost[WIDTH - 1];
            fits[at] = fit;
        }
        Collapse { branches, fits }
    }

    /// Appends the branches that fill the node made of `branch`.
    pub fn children(&self, branch: usize, children: &mut Vec<usize>) {
        self.fill(branch, WIDTH, children);
    }

    fn fill(&self, branch: usize, lanes: usize, children: &mut Vec<usize>) {
        match self.branches[branch].children {
            Some([first, second]) if lanes > 1 => {
                let share = usize::from(self.fits[branch].first[lanes - 1]);
                self.fill(first, share, children);
                self.fill(second, lanes - share, children);
            }
            _ => children.push(branch),
        }
    }
}
