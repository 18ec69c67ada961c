"""Reports as tables."""

from types import ModuleType
from typing import TYPE_CHECKING, Any

from ._errors import MantletError

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = list[dict[str, Any]]

# The main table of each question that has several. For the others it is the first.
# A report without the one that is named here is one row.
_MAIN = {
    "balance": "win_rate",
    "fight": "events",
    "fly": "samples",
    "loose": "by_range",
    "matrix": "pairs",
    "replay": "events",
    "shoot": "hits",
    "show": "stats",
    "swing": "rolls",
    "weakspots": "ways_in",
    "check": "expectations",
    "character rules": None,
}


def pandas() -> ModuleType:
    """The library, which is imported only when it is used."""
    try:
        import pandas
    except ImportError as error:
        error.add_note("to_pandas() needs pandas: pip install pandas")
        raise
    return pandas


def frame(rows: Rows) -> "DataFrame":
    """A field within a field is a column of both names, such as `win_rate_low`."""
    table: DataFrame = pandas().json_normalize(rows, sep="_")
    return table.rename(columns=lambda name: name.replace("_rate_value", "_rate"))


def rows(question: str, data: Any, table: str | None) -> Rows:
    """The rows of one field of a report's `data`. A report that has no table is one row."""
    if isinstance(data, list):
        if table is None:
            return data
        return [{"shot": at, **row} for at, shot in enumerate(data) for row in rows(question, shot, table)]
    tables = [name for name, value in data.items() if _is_table(value)]
    if table is None:
        main = _MAIN.get(question, next((name for name in tables if data[name]), None))
        table = main if main in data else None
    match question, table:
        case _, None:
            return [data]
        case "balance", "win_rate":
            return [{"team": team, "win_rate": data["win_rate"][team]} for team in data["teams"]]
        case "sweep", "points":
            units = zip(data["keys"], data["units"], strict=True)
            keys = [f"{key} ({unit})" if unit else key for key, unit in units]
            return [
                dict(zip(keys, point["values"], strict=True))
                | {name: value for name, value in point.items() if name != "values"}
                for point in data["points"]
            ]
        case "fly", "samples":
            flights = [data, *data["compared"]]
            return [{"ship": flight["ship"], **sample} for flight in flights for sample in flight["samples"]]
    if table not in tables and not isinstance(data.get(table), dict):
        raise MantletError(f"this report has no table `{table}`; use one of: {', '.join(tables)}")
    return data[table] if table in tables else [data[table]]


def _is_table(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)
