"""Answers each line of standard input, an expression, with the CPU seconds that it took and its value."""

import sys
import time
from typing import Any

import mantlet
import numpy as np


def rays(path: str) -> list[Any]:
    """The origins and the directions in a file of doubles, six a ray."""
    return [np.ascontiguousarray(half) for half in np.hsplit(np.fromfile(path).reshape(-1, 6), 2)]


names: dict[str, Any] = {"mantlet": mantlet, "rays": rays}
for line in sys.stdin:
    code = compile(line, "<input>", "eval")
    start = time.process_time()
    value = eval(code, names)
    print(time.process_time() - start, value if isinstance(value, int | float) else 0, flush=True)
