"""Questions about airships, blades, bows and dice."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ._ask import Names, Overrides, PackLike, Path, ask
from ._report import Report


def fly(
    ships: Names,
    *,
    duration: str = "30 s",
    tick: str = "0.1 s",
    throttle: float = 1,
    lift: float = 0,
    rudder: float = 0,
    hp: Mapping[str, str] | None = None,
    tool: str | None = None,
    stamina: bool = False,
    timeline: Sequence[str] = (),
    wind: Sequence[str] | None = None,
    repairs: bool = False,
    seed: int | None = None,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Fly airships from rest: how fast they go, turn and stop, whole or damaged.

        mantlet.fly("goldfish", duration="90 s", timeline=["20 s: engines=30% over 15 s"])

    Args:
        ships: An airship, or several to compare.
        tick: The time between samples.
        throttle: From -1, full astern, to 1.
        lift: From -1, full descent, to 1.
        rudder: From -1, hard left, to 1.
        hp: Start damaged, such as {"engines": "50%"}.
        tool: Use this helm tool from the start.
        stamina: Use the pilot's stamina from the start, until it runs out.
        timeline: Each a time, a colon and an event: "rudder=1", "tool=kerosene", "stamina=on",
            "balloon=50% over 10 s" or "push=480 kNs at 15 m".
        wind: The air's velocity to the left, up and forward, such as ("0 m/s", "0 m/s", "-10 m/s").
        repairs: Let the engineers make repairs.
        seed: Roll the chances of what a broken component may start, such as a fire.
    """
    return ask("fly", locals())


def swing(
    weapon: str,
    *,
    against: str | None = None,
    stroke: Literal["cut", "thrust", "stab"] | None = None,
    strength: float | None = None,
    skill: float | None = None,
    character: Path | None = None,
    roll: int | None = None,
    angle: str | None = None,
    seed: int | None = None,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Strike with a sword, axe, club or spear, and see each step from the hand to the wound.

        mantlet.swing("longsword", against="gambeson", strength=3, skill=5)

    Args:
        against: The armor that is struck, with flesh behind it.
        stroke: By default the weapon's usual one. A thrust is underarm, and a stab overarm.
        strength: From -10 to 10; 0 is the human average.
        skill: With this weapon, from -10 to 10.
        character: One, by file or name, whose strength, skill and abilities count.
        roll: The face of the d10 that decides where on the weapon the blow lands; by default all ten.
        angle: From the armor's normal, such as "30 deg".
        seed: Leave the result to chance.
    """
    return ask("swing", locals())


def loose(
    bow: str,
    *,
    arrow: str | None = None,
    range: str = "30 m",
    against: str | None = None,
    strength: float | None = None,
    skill: float | None = None,
    character: Path | None = None,
    angle: str | None = None,
    crosswind: str | None = None,
    headwind: str | None = None,
    seed: int | None = None,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Shoot an arrow, and follow it from the draw to the wound.

        mantlet.loose("war-bow", arrow="bodkin", range="30 m", against="hauberk")

    Args:
        arrow: By default the bow's own.
        against: The armor that is struck, with flesh behind it.
        strength: From -10 to 10. Without this or a character, the draw is full.
        skill: With this bow, from -10 to 10.
        character: The archer, by file or name.
        angle: From the armor's normal, such as "30 deg".
        crosswind: From the right, such as "5 m/s".
        headwind: From ahead.
        seed: Leave the result to chance.
    """
    return ask("loose", locals())


def history(*, pack: PackLike = None, set: Overrides = None) -> Report:
    """Compare blows and arrows with published measurements of real ones."""
    return ask("history", locals())


def odds(
    expression: str,
    *,
    character: Path | None = None,
    all: bool = False,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Compute the exact odds of dice.

    Args:
        expression: Such as "3d6", "4d6kh3 + 2", "2d10!" or "1d10 + timing >= 9".
        character: One, by file or name, whose attributes and skills the expression uses.
        all: Print a row for each value, however long the table gets.
    """
    return ask("odds", locals())


def roll(
    expression: str,
    *,
    times: int = 1,
    seed: int | None = None,
    character: Path | None = None,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Roll dice, written as for `odds`. Without a `seed`, the rolls are new each time."""
    return ask("roll", locals())
