"""Combat physics for games: what a sword, arrow or shell does to armor, and what that does to the unit.

Each command of `mantlet` is a function here, which returns a `Report`:

    mantlet.map("medium", "m72", yaw="30 deg")
    mantlet.balance("tank-duel", runs=2000).to_pandas()

The engine itself has three levels: `Model` and `Target` for arrays of rays, `Unit`, and `Battle`.
The frame is glTF's: meters, +Y up, +Z forward, +X to the left.
"""

from . import character, orders, traits
from ._armor import ModelOptions, model, shoot, weakspots
from ._armor import map as map
from ._balance import balance, check, fight, matrix, replay, sweep, tune, weights
from ._batches import Crossings, Model, Outcome, Shots, Target
from ._errors import MantletError, Mistake
from ._native import VERSION, Battle, Frame, Launch, Pack, Unit, lead
from ._packs import export, import_sheets, new, schema, show
from ._packs import list as list
from ._report import Report
from ._trials import fly, history, loose, odds, roll, swing

__version__ = VERSION

# Without `list` and `map`, so that `import *` leaves Python's own alone.
__all__ = [
    "Battle",
    "Crossings",
    "Frame",
    "Launch",
    "MantletError",
    "Mistake",
    "Model",
    "ModelOptions",
    "Outcome",
    "Pack",
    "Report",
    "Shots",
    "Target",
    "Unit",
    "balance",
    "character",
    "check",
    "export",
    "fight",
    "fly",
    "history",
    "import_sheets",
    "lead",
    "loose",
    "matrix",
    "model",
    "new",
    "odds",
    "orders",
    "replay",
    "roll",
    "schema",
    "shoot",
    "show",
    "sweep",
    "swing",
    "traits",
    "tune",
    "weakspots",
    "weights",
]
