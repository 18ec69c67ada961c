from itertools import product
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

PACK = """\
format = 1

[tank.crate]
extends = "medium"
model = { file = "crate.obj" }
armor = "20 mm"

[scenario.trial]
distance = "80 m"
scatter = "10 m"
time_limit = "40 s"
teams.red.units = ["crate"]
teams.blue.units = ["light"]
"""


def box_obj(low, high, name="box"):
    """A closed box of 12 triangles that face outward."""
    corners = [f"v {x} {y} {z}" for x, y, z in product(*zip(low, high, strict=True))]
    faces = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"]
    return "\n".join([f"o {name}", *corners, *(f"f {face}" for face in faces)]) + "\n"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cube(tmp_path):
    """A model file of the cube from -1 to 1."""
    path = tmp_path / "cube.obj"
    path.write_text(box_obj((-1, -1, -1), (1, 1, 1)))
    return path


@pytest.fixture
def folder(tmp_path):
    """A pack with a model, and a short scenario, `trial`, that uses it."""
    path = tmp_path / "pack"
    path.mkdir()
    (path / "pack.toml").write_text(PACK)
    (path / "crate.obj").write_text(box_obj((-1.5, 0, -3), (1.5, 2, 3)))
    return path
