"""The one exception for bad input."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Mistake(NamedTuple):
    """What is wrong, how to mend it, and where it is if it is in a pack file."""

    message: str
    fix: str | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None


class MantletError(ValueError):
    """Input that cannot be used. Its text shows each of its `mistakes`, with the place and the fix."""

    __module__ = "mantlet"

    def __init__(self, text: str, mistakes: Iterable[tuple[Any, ...]] = ()) -> None:
        super().__init__(text)
        self.mistakes = [Mistake(*mistake) for mistake in mistakes] or [Mistake(text)]
