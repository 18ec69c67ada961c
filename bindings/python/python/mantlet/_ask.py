"""From a function's arguments to the request that the lab reads."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._errors import MantletError
from ._report import Report

if TYPE_CHECKING:
    from numpy.typing import NDArray

Path: TypeAlias = str | os.PathLike[str]
PackLike: TypeAlias = _native.Pack | Path | None
Overrides: TypeAlias = Mapping[str, object] | None
Names: TypeAlias = str | Sequence[str]
Point: TypeAlias = "Sequence[float | str] | NDArray[Any]"


def ask(question: str, arguments: Mapping[str, Any]) -> Report:
    """Answers a question whose fields are a function's `locals()`."""
    return Report(question, _native.Answer(question, request(arguments), arguments.get("pack")))


def request(arguments: Mapping[str, Any]) -> str:
    """The fields among the `arguments`, as JSON. Those under `options` stand for themselves."""
    fields = {**arguments, **arguments.get("options", {})}
    own = ("pack", "options", "executor", "tasks")
    return json.dumps({name: _plain(name, value) for name, value in fields.items() if name not in own})


def _plain(name: str, value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        raise MantletError(f"`{name}` holds {value}, and needs finite numbers")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(name, item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(name, item) for item in value]
    raise TypeError(f"`{name}` cannot be a {type(value).__name__}")
