import math

import numpy as np
import pytest
from conftest import box_obj

import mantlet
from mantlet import MantletError, Model, Outcome, Target


def scattered(count, radius=20.0):
    """Rays from a sphere toward points near its middle."""
    random = np.random.default_rng(1)
    origins = random.normal(size=(count, 3))
    origins *= radius / np.linalg.norm(origins, axis=1, keepdims=True)
    return origins, random.uniform(-1.5, 1.5, (count, 3)) - origins


def arrays(result):
    return {name: it.tolist() for name, it in vars(result).items() if isinstance(it, np.ndarray)}


def test_crossings_of_a_cube_are_those_of_the_slab_method(cube):
    origins, directions = scattered(3000)
    found = Model.load(cube).crossings(origins, directions)

    unit = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    planes = np.sort([(-1 - origins) / unit, (1 - origins) / unit], axis=0)
    enter, leave = planes[0].max(axis=1), planes[1].min(axis=1)
    hits = enter < leave
    assert 0 < hits.sum() < len(hits)
    assert found.offsets.tolist() == [0, *np.cumsum(2 * hits)]
    assert found.distance == pytest.approx(np.column_stack([enter, leave])[hits].ravel(), abs=1e-10)
    facing = np.abs(unit[np.arange(len(unit)), planes[0].argmax(axis=1)])
    assert found.cosine[::2] == pytest.approx(facing[hits], abs=1e-6)
    assert (found.cosine[1::2] < 0).all()
    assert found.to_pandas()["ray"].tolist() == np.flatnonzero(hits).repeat(2).tolist()


def test_a_triangle_keeps_its_number_after_one_without_area(tmp_path):
    path = tmp_path / "plate.obj"
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nf 1 2 4\nf 1 2 3\n")
    model = Model.load(path)
    assert (model.triangles, model.bounds.tolist()) == (2, [[0, 0, 0], [1, 1, 0]])
    assert model.crossings([[0.2, 0.2, 5]], [[0, 0, -1]]).triangle.tolist() == [1]


def test_any_kind_of_array_gives_the_same(cube):
    model = Model.load(str(cube))
    origins, directions = (np.round(it) for it in scattered(50))
    expected = arrays(model.crossings(origins, directions))
    unaligned = np.frombuffer(b" " + origins.tobytes(), offset=1).reshape(-1, 3)
    for kind in [
        origins.tolist(),
        origins.astype(np.float32),
        origins.astype(int),
        origins.astype(">f8"),
        np.asfortranarray(origins),
        origins.repeat(2, axis=0)[::2],
        unaligned,
    ]:
        assert arrays(model.crossings(kind, directions)) == expected


@pytest.mark.parametrize("none", [[], np.empty((0, 3))])
def test_no_rays_give_empty_arrays(cube, none):
    found, shots = Model.load(cube).crossings(none, none), Target("medium").shoot("m72", none, none)
    assert found.offsets.tolist() == shots.offsets.tolist() == [0]
    assert found.to_pandas().empty and shots.to_pandas().empty


@pytest.mark.parametrize(
    ("origins", "directions", "message"),
    [
        ([0, 0, 5], [0, 0, -1], r"`origins` has the shape \(3,\)"),
        (np.ones((2, 3)), np.ones((3, 2)), r"`directions` has the shape \(3, 2\)"),
        (np.ones((2, 3, 1)), np.ones((2, 3)), "shape"),
        (None, None, "shape"),
        (np.ones((2, 3)), np.ones((3, 3)), "2 origins and 3 directions"),
        ([[0, 0, 5], [0, math.nan, 5]], np.ones((2, 3)), "row 1: .*origin"),
        (np.ones((1, 3)), [[0, math.inf, 1]], "row 0: .*direction"),
        (np.ones((1, 3)), np.zeros((1, 3)), "not zero"),
        (np.ones((1, 3), complex), np.ones((1, 3)), "real numbers"),
        ([["0", "0", "5"]], np.ones((1, 3)), "real numbers"),
    ],
)
def test_bad_arrays_are_errors(cube, origins, directions, message):
    with pytest.raises(MantletError, match=message):
        Model.load(cube).crossings(origins, directions)
    with pytest.raises(MantletError, match=message):
        Target("medium").shoot("m72", origins, directions)


def test_threads_change_neither_the_result_nor_the_error(cube):
    model, target, (origins, directions) = Model.load(cube), Target("light"), scattered(13_001)
    assert arrays(model.crossings(origins, directions, threads=3)) == arrays(
        model.crossings(origins, directions, threads=1)
    )
    one, many = (target.shoot("m72", origins, directions, seed=4, threads=it) for it in (1, 3))
    assert arrays(one) == arrays(many)

    origins[[6000, 12_000], 0] = math.nan
    with pytest.raises(MantletError, match="row 6000"):
        model.crossings(origins, directions, threads=3)
    with pytest.raises(MantletError, match="threads"):
        model.crossings(origins, directions, threads=0)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_of_several_turns_keeps_its_order(cube, threads):
    heights = np.linspace(2, 9, 270_000)
    origins, down = np.outer(heights, [0, 1, 0]), np.broadcast_to([0, -1, 0], (len(heights), 3))
    found = Model.load(cube).crossings(origins, down, threads)
    assert np.array_equal(found.offsets, 2 * np.arange(len(heights) + 1))
    assert np.allclose(found.distance[::2], heights - 1, rtol=0, atol=1e-12)


@pytest.mark.parametrize("seed", [None, 9])
def test_a_batch_of_shots_is_what_the_command_gives_for_a_sheet(tmp_path, seed):
    origins, directions = scattered(200, radius=100)
    sheet, header = tmp_path / "shots.csv", "from_x,from_y,from_z,at_x,at_y,at_z"
    np.savetxt(sheet, np.hstack([origins, origins + directions]), delimiter=",", header=header, comments="")
    asked = mantlet.shoot("medium", "m72", shots=sheet, turret="40 deg", seed=seed)
    shots = Target("medium", turret="40 deg").shoot("m72", origins, directions, seed=seed)

    assert [Outcome(it).name.lower() for it in shots.outcome] == [it["outcome"] for it in asked.data]
    assert set(shots.outcome) == set(Outcome)
    ours, theirs = shots.to_pandas(), asked.to_pandas("hits")
    for column in ["shot", "part", "piece", "zone", "triangle", "result"]:
        assert ours[column].tolist() == theirs[column].tolist()
    for column in ["distance_m", "angle_deg", "thickness_mm", "effective_mm", "penetration_mm"]:
        assert ours[column].tolist() == pytest.approx(theirs[column].tolist())


def test_a_model_file_is_a_target(tmp_path):
    path = tmp_path / "box.obj"
    path.write_text(box_obj((-1000, 0, -2000), (1000, 1000, 2000)))
    target = Target(path, armor="1 in", unit="1 mm")
    shots = target.shoot("m72", [[11, 0.5, 0]], [[-1, 0, 0]])
    assert (shots.distance_m.tolist(), shots.thickness_mm.tolist()) == ([10, 12], [25.4, 25.4])
    with pytest.raises(MantletError, match="armour"):
        Target(path, armour="1 in")
    with pytest.raises(MantletError, match="needs a unit"):
        Target("medium", turret=30)
    with pytest.raises(MantletError, match="nowhere.glb"):
        Model.load("nowhere.glb")
