"""Browse special traits, and keep your own in a library: the one in your data folder, or `library`."""

from collections.abc import Mapping

from ._ask import Names, PackLike, Path, ask
from ._report import Report

__all__ = ["add", "export", "list", "new", "remove", "search", "show"]


def list(*, library: Path | None = None, pack: PackLike = None) -> Report:
    """List the traits of the library, the packs and Mantlet itself."""
    return ask("trait list", locals())


def search(*words: str, library: Path | None = None, pack: PackLike = None) -> Report:
    """List those that hold all these words in their name, category, description or effects."""
    return ask("trait search", locals())


def show(name: str, *, library: Path | None = None, pack: PackLike = None) -> Report:
    """Show one, with what each effect is worth."""
    return ask("trait show", locals())


def new(
    name: str,
    *,
    category: str,
    effects: Mapping[str, int | str],
    description: str | None = None,
    replace: bool = False,
    revision: str | None = None,
    dry_run: bool = False,
    library: Path | None = None,
    pack: PackLike = None,
) -> Report:
    """Write one into the library.

    Args:
        effects: Such as {"strength": 2, "move-speed": "-20%"}. Their points must sum to 0.
        replace: Let it take the place of another of its name.
        revision: Refuse unless that other is still as it was when a report gave this.
        dry_run: Only give the sum, and what would mend it.
    """
    return ask("trait new", locals())


def add(file: Path, *, replace: bool = False, library: Path | None = None, pack: PackLike = None) -> Report:
    """Add the traits of a TOML file: all, or none. With `replace`, one may take the place of another."""
    return ask("trait add", locals())


def export(
    output: Path,
    names: Names = (),
    *,
    replace: bool = False,
    library: Path | None = None,
    pack: PackLike = None,
) -> Report:
    """Write these traits, or the whole library, to a TOML file. With `replace`, over something else."""
    return ask("trait export", locals())


def remove(name: str, *, library: Path | None = None, pack: PackLike = None) -> Report:
    """Remove one from the library; characters keep their copy."""
    return ask("trait remove", locals())
