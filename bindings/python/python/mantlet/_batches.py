"""Arrays of rays and shots. The work is done without the GIL."""

import os
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._armor import ModelOptions
from ._ask import PackLike, Path, request
from ._errors import MantletError
from ._tables import pandas

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False)
class Crossings:
    """Every crossing of every ray, nearest first. Ray `i` has the rows `offsets[i]:offsets[i + 1]`.

    Attributes:
        distance: From the ray's origin, in the file's unit.
        triangle: Its number in the file, from 0.
        cosine: Of the angle to its normal; positive where the ray meets the front face.
    """

    offsets: NDArray[np.int64]
    distance: NDArray[np.float64]
    triangle: NDArray[np.uint32]
    cosine: NDArray[np.float32]

    def to_pandas(self) -> "DataFrame":
        """A row for each crossing, with the number of its `ray`."""
        columns = {"distance": self.distance, "triangle": self.triangle, "cosine": self.cosine}
        table: DataFrame = pandas().DataFrame({"ray": _owners(self.offsets), **columns})
        return table


class Model:
    """The triangles of a model file, in its own coordinates, prepared for rays."""

    def __init__(self, path: Path) -> None:
        self._mesh = _native.Mesh(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads a .glb, .gltf, .obj or .stl file."""
        return cls(path)

    @property
    def triangles(self) -> int:
        """How many the file has."""
        return self._mesh.triangles

    @property
    def bounds(self) -> NDArray[np.float64]:
        """The low and the high corner of the box around them."""
        return np.array(self._mesh.bounds)

    def crossings(self, origins: ArrayLike, directions: ArrayLike, threads: int | None = None) -> Crossings:
        """Finds every crossing of each ray, each exactly once.

        Args:
            origins: An (n, 3) array.
            directions: Another. They may have any length but 0.
            threads: By default one for each core. It never changes the result.
        """
        rays = _vectors("origins", origins), _vectors("directions", directions)
        return Crossings(**self._mesh.crossings(*rays, threads))

    def __repr__(self) -> str:
        return f"<Model of {self.triangles} triangles>"


class Outcome(IntEnum):
    """How a shot ended, at one layer or on the whole."""

    PENETRATED = 0
    STOPPED = 1
    RICOCHET = 2
    MISS = 3


@dataclass(frozen=True, eq=False)
class Shots:
    """Each shot's `outcome`, and a row for each layer that it met: `offsets[i]:offsets[i + 1]`.

    Attributes:
        outcome: An `Outcome` for each shot. The other arrays are of the layers, as in `shoot`.
        plate: An index into `plates`, which holds the names of each one's part, piece and zone.
        penetration_mm: What the shell had left on arrival.
        result: An `Outcome`.
        damage_hp: What the shell can take behind this layer, before a component's multiplier.
    """

    outcome: NDArray[np.uint8]
    offsets: NDArray[np.int64]
    plate: NDArray[np.uint32]
    triangle: NDArray[np.uint32]
    distance_m: NDArray[np.float64]
    angle_deg: NDArray[np.float64]
    thickness_mm: NDArray[np.float64]
    effective_mm: NDArray[np.float64]
    penetration_mm: NDArray[np.float64]
    result: NDArray[np.uint8]
    damage_hp: NDArray[np.float64]
    plates: list[tuple[str, str, str]]

    def to_pandas(self) -> "DataFrame":
        """A row for each layer, with the number and the outcome of its `shot`. One that met nothing has none."""
        pd, shot = pandas(), _owners(self.offsets)
        words = [outcome.name.lower() for outcome in Outcome]
        columns: dict[str, Any] = {
            "shot": shot,
            "outcome": pd.Categorical.from_codes(self.outcome[shot], words),
        }
        for at, name in enumerate(["part", "piece", "zone"]):
            columns[name] = pd.Categorical([plate[at] for plate in self.plates]).take(self.plate)
        others = {name: it for name, it in vars(self).items() if name not in _NO_COLUMNS}
        table: DataFrame = pd.DataFrame(columns | others | {"result": pd.Categorical.from_codes(self.result, words)})
        return table


_NO_COLUMNS = ("outcome", "offsets", "plate", "plates")


class Target:
    """A unit or a model file that stands at the origin, built once for any number of shots.

    Args:
        name: A unit's name, or a model file.
        turret: Turn its turret to its right.
        elevation: Raise its gun.
        pack: A `Pack`, or the path of one.
        options: For a model file, such as armor="40 mm"; see `ModelOptions`.
    """

    def __init__(
        self,
        name: Path,
        *,
        turret: str = "0 deg",
        elevation: str = "0 deg",
        pack: PackLike = None,
        **options: Unpack[ModelOptions],
    ) -> None:
        self._name = os.fspath(name)
        self._posed = _native.Posed(self._name, request(options), (str(turret), str(elevation)), pack)
        self._plates = self._posed.plates

    def shoot(
        self,
        shell: str,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        seed: int | None = None,
        threads: int | None = None,
    ) -> Shots:
        """Follows a shell along each line through every layer of armor, bounces too. Nothing is damaged.

        Args:
            origins: The muzzles, in meters, as an (n, 3) array.
            directions: Another. They may have any length but 0.
            seed: Give penetration and damage their random spread.
            threads: By default one for each core. It never changes the result.
        """
        rays = _vectors("origins", origins), _vectors("directions", directions)
        return Shots(**self._posed.shoot(shell, *rays, seed, threads), plates=self._plates)

    def __repr__(self) -> str:
        return f"<Target {self._name}>"


def _vectors(name: str, given: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(given)
    if array.shape == (0,):
        array = array.reshape(0, 3)
    if array.shape[1:] != (3,):
        raise MantletError(f"`{name}` has the shape {array.shape}; give (n, 3), a row for each ray")
    if array.dtype.kind not in "fiu":
        raise MantletError(f"`{name}` holds {array.dtype}; give real numbers")
    return np.require(array, np.float64, ["C", "A"])


def _owners(offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
