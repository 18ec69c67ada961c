"""Answers each line of standard input, an expression, with the CPU seconds that it took and its value."""

import sys
import time
from pathlib import Path
from typing import Any

import mantlet
import numpy as np


def rays(path: Path | str) -> list[Any]:
    """The origins and the directions in a file of doubles, six a ray."""
    return [np.ascontiguousarray(half) for half in np.hsplit(np.fromfile(path).reshape(-1, 6), 2)]


class Game:
    """The single calls of `native/game.rs`. Sums are added one by one, as there."""

    def __init__(self, inputs: Path) -> None:
        self.origins, self.directions = rays(inputs / "rays.bin")
        self.small_pack = (inputs / "small.toml").read_text()
        self.front_pack = mantlet.Pack(inputs / "front.toml")
        self.battle = mantlet.Battle("tank-duel")

    def pack(self, count: int) -> float:
        packs = (mantlet.Pack.from_text(self.small_pack) for _ in range(count))
        return sum(mantlet.Unit("ace", pack=pack).stat("reload") for pack in packs)

    def ray(self, count: int) -> float:
        total, model = 0.0, names["model"]
        for at in range(count):
            for distance in model.crossings(self.origins[at : at + 1], self.directions[at : at + 1]).distance.tolist():
                total += distance
        return total

    def shot(self, count: int) -> float:
        total, origins, directions = 0.0, self.origins[:count].tolist(), self.directions[:count].tolist()
        for first in range(0, count, 4):
            unit = mantlet.Unit("medium")
            for at in range(first, first + 4):
                for hit in unit.take_shot(mantlet.Launch("75mm-shot", origins[at], directions[at]))["hits"]:
                    total += hit["effective_mm"]
        return total

    def step(self, count: int) -> int:
        return sum(event["type"] == "fired" for _ in range(count) for event in self.battle.step())

    def copy(self, count: int) -> None:
        for _ in range(count):
            self.battle = self.battle.__copy__().__copy__()

    def save(self, count: int) -> int:
        total = 0
        for _ in range(count):
            saved = self.battle.snapshot()
            self.battle.restore(saved)
            total += len(saved)
        return total

    def hash(self, _: int) -> int:
        return int(self.battle.state_hash[8:], 16)

    def duel(self, seed: int) -> None:
        self.battle = mantlet.Battle("tank-duel", seed=seed)

    def front(self, seed: int) -> None:
        self.battle = mantlet.Battle("front", seed=seed, pack=self.front_pack)


game = Game(Path(sys.argv[1]))
names: dict[str, Any] = {"mantlet": mantlet, "rays": rays}
names |= {job: getattr(game, job) for job in vars(Game) if not job.startswith("_")}
for line in sys.stdin:
    code = compile(line, "<input>", "eval")
    start = time.process_time()
    value = eval(code, names)
    print(time.process_time() - start, value if isinstance(value, int | float) else 0, flush=True)
