"""Make, show, test and train characters. `who` is a character's file or name."""

from collections.abc import Mapping

from ._ask import Names, Overrides, PackLike, Path, ask
from ._report import Report

__all__ = ["check", "edit", "morals", "new", "rules", "show", "train"]


def new(
    name: str,
    *,
    set: Mapping[str, object] | None = None,
    talent: Names = (),
    trait: Names = (),
    morals: str | None = None,
    description: str | None = None,
    seed: int | None = None,
    from_: Path | None = None,
    drop: Names = (),
    free: bool = False,
    output: Path | None = None,
    dry_run: bool = False,
    library: Path | None = None,
    pack: PackLike = None,
) -> Report:
    """Write a new character's file, bought with points or filled in by chance.

    Args:
        set: Attributes and skills, such as {"strength": 2, "sword": 3}.
        talent: Talents to add.
        trait: Special traits to add, from the library or a pack.
        morals: Such as "autonomous/judgmental", "true-neutral" or "amoral".
        seed: Spend the remaining points by chance.
        from_: Start from a copy of this character.
        drop: Talents and traits of theirs to leave out.
        free: Lift the points and limits, for a veteran or a monster.
        output: The file to write, in place of NAME.toml.
        dry_run: Only show the sheet and the points left.
        library: The trait library, in place of the one in your data folder.
    """
    return ask("character new", locals())


def edit(
    who: Path,
    *,
    set: Mapping[str, object] | None = None,
    talent: Names = (),
    trait: Names = (),
    drop: Names = (),
    name: str | None = None,
    morals: str | None = None,
    description: str | None = None,
    revision: str | None = None,
    dry_run: bool = False,
    library: Path | None = None,
    pack: PackLike = None,
) -> Report:
    """Change a character's file as `new` fills one in, and keep its comments.

    Args:
        drop: Talents and traits to remove.
        revision: Refuse unless the file is still as it was when a report gave this.
        dry_run: Only show what would come of it.
    """
    return ask("character edit", locals())


def show(who: Path, *, pack: PackLike = None, set: Overrides = None) -> Report:
    """Show the sheet, with where each value comes from. Saved as .html, it is one printable page."""
    return ask("character show", locals())


def check(
    who: Path,
    check: str,
    *,
    difficulty: int | None = None,
    modifier: int = 0,
    against: Path | None = None,
    with_: str | None = None,
    roll: int | None = None,
    seed: int | None = None,
    new: bool = False,
    set: Mapping[str, object] | None = None,
    talent: Names = (),
    trait: Names = (),
    drop: Names = (),
    name: str | None = None,
    morals: str | None = None,
    description: str | None = None,
    library: Path | None = None,
    pack: PackLike = None,
) -> Report:
    """Roll a check, with its terms and its exact chance. The changes that `edit` takes count for this one.

    Args:
        check: An attribute, a skill, a check such as "lift", or terms such as "timing + intuition".
        difficulty: What the total must reach, in place of the rulebook's.
        modifier: What the situation adds or takes.
        against: An opponent; the higher total wins.
        with_: The opponent's check, if not the same.
        roll: The face of your own die.
        seed: Without it, the roll is new each time.
        new: `who` has no file yet, and is average but for those changes.
    """
    return ask("character check", locals())


def train(
    who: Path,
    skill: str,
    *,
    time: str | None = None,
    until: int | str | None = None,
    by: str | None = None,
    dry_run: bool = False,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Train a skill and save the progress, or see how long each level would take.

    Args:
        time: Train for this long, such as "40 h".
        until: Train until this level or rank, such as 7 or "master".
        by: "imitation", "experiment", "study" or "instinct", in place of the fastest.
        dry_run: Only say what would come of it.
    """
    return ask("character train", locals())


def morals(who: Path, *, pack: PackLike = None, set: Overrides = None) -> Report:
    """Show which orders a character follows, and whose side they take."""
    return ask("character morals", locals())


def rules(*, pack: PackLike = None, set: Overrides = None) -> Report:
    """List the attributes, abilities, skills, checks and talents."""
    return ask("character rules", locals())
