"""Questions about packs themselves."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._ask import Names, Overrides, PackLike, Path, ask
from ._report import Report


def list(kind: str | None = None, *, pack: PackLike = None, set: Overrides = None) -> Report:
    """List all that the packs define, or one kind of it, such as "shells", "tanks" or "scenarios"."""
    return ask("list", locals())


def show(name: str, *, hp: Mapping[str, str] | None = None, pack: PackLike = None, set: Overrides = None) -> Report:
    """Show a definition with all that it inherits, and a unit's size, armor and stats.

    Args:
        name: One from `list`, or "KIND.NAME".
        hp: Show a unit damaged, such as {"engine": "65%"}, and why each stat changes.
    """
    return ask("show", locals())


def new(path: Path = "my-pack") -> Report:
    """Write a commented starter pack, as a folder or a .toml file. No file is ever replaced."""
    return ask("new", locals())


def schema() -> Any:
    """The JSON Schema of pack files."""
    return ask("schema", {}).data


def export(
    kind: str,
    output: Path,
    *,
    names: Names = (),
    force: bool = False,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Write the definitions of one kind, such as "shells", as a .csv, .tsv or .xlsx file.

    Args:
        names: Only these definitions.
        force: Replace a file that is already there.
    """
    return ask("export", locals())


def import_sheets(
    sheets: Path | Sequence[Path],
    kind: str,
    output: Path,
    *,
    extends: str | None = None,
    columns: Mapping[str, str] | None = None,
    ignore: Names = (),
    force: bool = False,
    pack: PackLike = None,
    set: Overrides = None,
) -> Report:
    """Turn spreadsheets into a pack, joining their rows by name.

        mantlet.import_sheets(["forces.csv", "drag.xlsx"], "airship", "ships.toml")

    Args:
        extends: What rows with new names start from.
        columns: Read columns as these keys, such as {"Weight": "mass (t)"}.
        ignore: The headings of columns to leave out.
        force: Replace a file that is already there.
    """
    return ask("import", locals())
