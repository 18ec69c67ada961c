"""What `Battle.step` takes. All but `Fire` and `Attack` hold until the next of their kind.

`unit` is a name from `Battle.units`. Levers are from -1 to 1, and positive is ahead, right and up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Order:
    """Something that one unit is told."""

    unit: str


@dataclass(frozen=True)
class Drive(Order):
    """Hold a tank's controls so. A person walks by this too."""

    throttle: float = 0
    steer: float = 0


@dataclass(frozen=True)
class Fly(Order):
    """Hold an airship's helm so."""

    throttle: float = 0
    rudder: float = 0
    lift: float = 0


@dataclass(frozen=True)
class Use(Order):
    """Switch a tool, such as "kerosene", on or off."""

    tool: str
    on: bool = True


@dataclass(frozen=True)
class Post(Order):
    """Keep an engineer at one component, or with None, wherever the need is greatest."""

    station: str
    component: str | None


@dataclass(frozen=True)
class Aim(Order):
    """Keep a gun's bore on a point, in meters, that moves at `velocity`. `mantlet.lead` allows for drop."""

    point: Sequence[float] | None
    velocity: Sequence[float] = (0, 0, 0)
    gun: int = 0


@dataclass(frozen=True)
class Load(Order):
    """Load this shell from now on."""

    shell: str
    gun: int = 0


@dataclass(frozen=True)
class Fire(Order):
    """Fire at the start of this tick. A gun that is not loaded does nothing. A bow is gun 0."""

    gun: int = 0


@dataclass(frozen=True)
class Attack(Order):
    """Start a stroke at another unit. Someone who is not ready does nothing."""

    target: str
    stroke: Literal["cut", "thrust", "stab"] = "cut"


@dataclass(frozen=True)
class Guard(Order):
    """Meet attacks so."""

    defense: Literal["dodge", "block", "parry"]


@dataclass(frozen=True)
class Wait(Order):
    """Hold back and watch for an opening."""


@dataclass(frozen=True)
class Decide(Order):
    """As an onlooker, do as their morals say of what they have seen."""


@dataclass(frozen=True)
class Join(Order):
    """As an onlooker, join this team."""

    team: str
