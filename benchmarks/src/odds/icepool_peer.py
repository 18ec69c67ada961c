"""Answers each line of standard input, a dice expression, with Icepool's odds and the CPU time that they took.

Icepool remembers what it has computed, so each answer comes from a fresh fork. Python's start-up and the import are not timed.
"""

import os
import sys
import time
from collections.abc import Callable

from icepool import Die, d

QUERIES: dict[str, Callable[[], Die[int]]] = {
    "100d10": lambda: 100 @ d(10),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "100d20kh10": lambda: d(20).highest(100, 10),
    # 6 to the 17th is the least power that leaves ten dice under 1e-12.
    "10d6!": lambda: 10 @ d(6).explode(depth=16),
}

for line in sys.stdin:
    if os.fork() == 0:
        # Touches the interpreter's pages, so that copying them is not timed either.
        _ = d(3).highest(3, 2), 2 @ d(3).explode(depth=1)
        start = time.process_time()
        die = QUERIES[line.strip()]()
        seconds = time.process_time() - start
        total = die.denominator()
        print(seconds, *(f"{value}:{count / total!r}" for value, count in die.items()), flush=True)
        os._exit(0)
    if os.wait()[1] != 0:
        sys.exit(1)
