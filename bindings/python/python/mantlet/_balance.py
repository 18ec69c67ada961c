"""Questions that play fights."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import TypeAlias

from ._ask import Names, Overrides, PackLike, Path, ask
from ._cluster import study
from ._report import Report

Ranges: TypeAlias = Mapping[str, Sequence[str | float]]


def fight(
    scenario: str, *, seed: int = 1, record: Path | None = None, pack: PackLike = None, set: Overrides = None
) -> Report:
    """Play a scenario to its end, and tell it hit by hit. To take part, see `Battle`.

    Args:
        scenario: `mantlet.list("scenarios")` names them.
        seed: The same seed gives the same fight.
        record: Also save the fight to this file, for `replay`.
    """
    return ask("fight", locals())


def replay(file: Path) -> Report:
    """Tell a recorded fight. The report's `matches` says whether it still plays out the same."""
    return ask("replay", locals())


def balance(
    scenario: str,
    *,
    runs: int | None = None,
    error: str | None = None,
    seed: int = 1,
    threads: int | None = None,
    executor: Executor | None = None,
    tasks: int = 64,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Play a scenario many times: who wins, how soon, and by what.

        mantlet.balance("tank-duel", error="1%")

    The result is the same on any number of threads, tasks and machines.

    Args:
        runs: How many fights: 1,000, or with `error` as many as that takes.
        error: Stop once every win rate is known to within this, such as "0.5%".
        seed: The same seed gives the same fights.
        threads: How many play: one for each core, or with an executor one for each task.
        executor: Plays the fights, such as a Dask client's `get_executor()`. The pack goes with them.
        tasks: The most that the executor is given at a time. Give at least two for each worker.
        pack: A `Pack`, or the path of one.
        set: Pack values to override, such as {"heavy.gun.reload": "8 s"}.
    """
    return study("balance", locals())


def matrix(
    units: Names,
    *,
    scenario: str | None = None,
    runs: int = 200,
    seed: int = 1,
    threads: int | None = None,
    executor: Executor | None = None,
    tasks: int = 64,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Let every unit of a set fight every other, and flag the dominant and the useless.

        mantlet.matrix(["light", "medium", "heavy"])

    Args:
        units: Units, or kinds of unit such as "tanks".
        scenario: One of two teams, whose units they replace; by default the first duel of their kind.
        runs: The fights of each pair, half of them with sides swapped.
        executor: Plays the fights; see `balance` for this, `tasks` and `threads`.
    """
    return study("matrix", locals())


def sweep(
    scenario: str,
    vary: Ranges | Names,
    *,
    steps: int | None = None,
    team: str | None = None,
    runs: int = 400,
    seed: int = 1,
    threads: int | None = None,
    executor: Executor | None = None,
    tasks: int = 64,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Play a scenario over a range of one pack value, or of two.

        mantlet.sweep("air-raid", {"flak-tank.gun.reload": ("2 s", "6 s")})

    Args:
        vary: Each key and the ends of its range, or text such as "flak-tank.gun.reload=2s..6s".
        steps: How many values each key takes: 9, or 5 for two keys.
        team: Whose win rate is shown; by default the first team's.
        runs: The fights at each point.
        executor: Plays the fights; see `balance` for this, `tasks` and `threads`.
    """
    return study("sweep", locals())


def weights(
    scenario: str,
    *,
    of: Names = (),
    team: str | None = None,
    step: str = "20%",
    runs: int = 200,
    seed: int = 1,
    threads: int | None = None,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Find the pack values that move a scenario's result most.

        mantlet.weights("air-raid", team="defenders", of="flak-tank.gun")

    Args:
        of: Keys, tables or definitions; by default what only the team's units use.
        team: Whose win rate counts; by default the first team's.
        step: How far each value is lowered and raised.
        runs: The pairs of fights for each value.
    """
    return ask("weights", locals())


def tune(
    scenario: str,
    vary: Ranges | str,
    *,
    target: str = "50%",
    team: str | None = None,
    error: str = "2%",
    write: bool = False,
    seed: int = 1,
    threads: int | None = None,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Find the value that gives a win rate, and confirm it on fresh seeds.

        mantlet.tune("air-raid", "flak-tank.gun.reload", team="defenders", target="40%")

    The report's `outcome` is "met" if the target was reached.

    Args:
        vary: A key, tried from a quarter to four times its value, or {key: (from, to)}.
        target: The win rate to reach; a draw is shared.
        team: Whose win rate counts; by default the first team's.
        error: How closely it is measured; half the error takes four times the fights.
        write: Write the value into your pack's file, keeping its comments.
    """
    return ask("tune", locals())


def check(pack: PackLike = None, *, threads: int | None = None, set: Overrides = None) -> Report:
    """Test a pack and its expectations: `assert mantlet.check("my-pack").ok`.

    It raises `MantletError` with every mistake in the pack and in the models and maps that it names.
    """
    return ask("check", locals())
