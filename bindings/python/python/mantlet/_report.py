"""What every question returns."""

import base64
import json
import os
from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from . import _native, _tables
from ._errors import MantletError

if TYPE_CHECKING:
    from pandas import DataFrame


class Report:
    """The answer to a question. It prints as the command does, and shows its pictures in a notebook.

    The fields of the command's `--json` are its attributes: `report.win_rate["red"]["value"]`.
    """

    __module__ = "mantlet"

    def __init__(self, question: str, answer: _native.Answer) -> None:
        self._question = question
        self._answer = answer

    @cached_property
    def data(self) -> Any:
        """All that the command prints with `--json`, as dictionaries and lists."""
        return json.loads(self._answer.json())

    @cached_property
    def command(self) -> str | None:
        """The command line that gives the same answer, unless the pack was made from text."""
        return self._answer.command

    @cached_property
    def png(self) -> bytes | None:
        """Its picture, or else its first chart."""
        return self._picture or self._answer.chart_png()

    @cached_property
    def svgs(self) -> list[str]:
        """Its charts."""
        return self._answer.svgs()

    @cached_property
    def html(self) -> str | None:
        """A web page that needs no other file, for a balance report or a character's sheet."""
        return self._answer.html()

    @cached_property
    def _text(self) -> str:
        return self._answer.text().rstrip()

    @cached_property
    def _picture(self) -> bytes | None:
        return self._answer.picture()

    def to_pandas(self, table: str | None = None) -> "DataFrame":
        """Its main table, or that of any field, such as "zones" of `balance`. This needs pandas."""
        return _tables.frame(_tables.rows(self._question, self.data, table))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as the name's ending says: .png, .svg, .html, .json or .txt. A file there is replaced."""
        forms: dict[str, Callable[[], str | bytes | None]] = {
            ".png": lambda: self.png,
            ".svg": self._repr_svg_,
            ".html": lambda: self.html or f'<!DOCTYPE html><meta charset="utf-8">{self._repr_html_()}',
            ".json": lambda: json.dumps(self.data, indent=2, ensure_ascii=False) + "\n",
            ".txt": lambda: self._text + "\n",
        }
        form = forms.get(os.path.splitext(path)[1].lower())
        contents = form() if form else None
        if contents is None:
            endings = ", ".join(ending for ending, form in forms.items() if form() is not None)
            raise MantletError(f"this report cannot be `{os.fspath(path)}`; end the name with {endings}")
        _native.write(path, contents.encode() if isinstance(contents, str) else contents)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields():
            raise AttributeError(f"this report has no field {name!r}", name=name, obj=self)
        return self.data[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields()]

    def _fields(self) -> list[str]:
        return [*self.data] if isinstance(self.data, dict) else []

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self.data == other.data

    def __repr__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, Any]:
        forms = [name for name, form in vars(Report).items() if isinstance(form, cached_property)]
        return {name: getattr(self, name) for name in ["_question", *forms]}

    def _repr_png_(self) -> bytes | None:
        return self._picture

    def _repr_svg_(self) -> str | None:
        return self.svgs[0] if self.svgs else None

    def _repr_html_(self) -> str:
        # As images, the charts' styles and ids stay out of the notebook's page.
        images = [("png", self._picture), *(("svg+xml", svg.encode()) for svg in self.svgs)]
        tags = (
            f'<img src="data:image/{kind};base64,{base64.b64encode(image).decode()}" '
            f'alt="{self._question}" style="display: block; max-width: min(100%, 900px)">'
            for kind, image in images
            if image
        )
        style = "max-height: 40em; overflow: auto; white-space: pre"
        return f'<div>{"".join(tags)}<pre style="{style}">{escape(self._text)}</pre></div>'
