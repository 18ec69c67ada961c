//! Which rows of nodes and leaves a ray reads as its own axes u, v and w. Looking that up once for
//! each ray saves every test from swapping axes or asking which face is nearer.

/// One of the six rows of a node, as the place of its first number. Being an enum, it needs no
/// bounds check.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Face {
    #[default]
    MinX = 0,
    MaxX = 8,
    MinY = 16,
    MaxY = 24,
    MinZ = 32,
    MaxZ = 40,
}

/// One axis of a leaf, likewise.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Axis {
    #[default]
    X = 0,
    Y = 24,
    Z = 48,
}

/// Where a ray finds its own axes in nodes and leaves.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Layout {
    /// For u, v and w, the face that the line meets at the lesser w, and then the other.
    pub faces: [[Face; 2]; 3],
    /// The axes u, v and w.
    pub axes: [Axis; 3],
}

/// By the axis that is w, and by a bit each for whether u and v fall as w rises.
pub(super) static LAYOUTS: [[Layout; 4]; 3] = {
    const fn layout(w: usize, falling: usize) -> Layout {
        let faces = [[Face::MinX, Face::MaxX], [Face::MinY, Face::MaxY], [Face::MinZ, Face::MaxZ]];
        let axes = [Axis::X, Axis::Y, Axis::Z];
        let (u, v, u_falls, v_falls) = ((w + 1) % 3, (w + 2) % 3, falling & 1, falling >> 1);
        let [u_faces, v_faces] = [
            [faces[u][u_falls], faces[u][1 - u_falls]],
            [faces[v][v_falls], faces[v][1 - v_falls]],
        ];
        Layout { faces: [u_faces, v_faces, faces[w]], axes: [axes[u], axes[v], axes[w]] }
    }
    const fn along(w: usize) -> [Layout; 4] {
        [layout(w, 0), layout(w, 1), layout(w, 2), layout(w, 3)]
    }
    [along(0), along(1), along(2)]
};
