"""A question's runs as tasks for any executor. Which worker plays which, and how often, is its business."""

import functools
import pickle
import threading
from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing
from typing import Any
from uuid import uuid4

from . import _native
from ._ask import ask, request
from ._errors import MantletError
from ._report import Report


def study(question: str, arguments: Mapping[str, Any]) -> Report:
    """As `ask`, but on the `executor` among the arguments, if there is one."""
    executor, tasks, threads = arguments["executor"], arguments["tasks"], arguments["threads"]
    if executor is None:
        return ask(question, arguments)
    if tasks < 1:
        raise MantletError(f"`tasks` is {tasks}, and must be at least 1")
    fields = request(arguments)
    split = _native.Split(question, fields, arguments["pack"])
    # Pickled once, so that it is only bytes to the executor, and a worker knows it again.
    parcel = pickle.dumps((question, fields, split.pack))
    with closing(_parts(executor, tasks, split, parcel, threads or 1)) as parts:
        return Report(question, split.conclude(parts))


def _parts(executor: Executor, tasks: int, split: _native.Split, parcel: bytes, threads: int) -> Generator[str]:
    """The parts in order, with at most `tasks` submitted and not yet taken. Closing it cancels those."""
    runs, size = split.runs, split.part_size(tasks)
    # Dask takes equal tasks for one, so canceling ours would cancel those of another call.
    call = uuid4().hex
    pending: deque[Future[str]] = deque()
    try:
        for start in range(0, runs, size):
            pending.append(executor.submit(play, parcel, start, min(start + size, runs), threads, call))
            if len(pending) == tasks:
                yield pending[0].result()
                pending.popleft()
        while pending:
            yield pending[0].result()
            pending.popleft()
    finally:
        for future in pending:
            future.cancel()


def play(parcel: bytes, start: int, end: int, threads: int, _call: str) -> str:
    """What a worker runs."""
    with _OPENING:
        split = _open(parcel)
    return split.play(start, end, threads)


# A worker's threads wait for the first to load the pack.
_OPENING = threading.Lock()


@functools.lru_cache(maxsize=4)
def _open(parcel: bytes) -> _native.Split:
    return _native.Split(*pickle.loads(parcel))
