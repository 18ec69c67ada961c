import multiprocessing
import os
import shutil
import signal
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest
from conftest import box_obj
from distributed import Client, LocalCluster

import mantlet
from mantlet import MantletError, _cluster

RELOAD = {"crate.gun.reload": ("2 s", "8 s")}


@pytest.fixture
def pack(folder):
    """A pack whose folder is gone, with a model that only a matrix uses."""
    (folder / "slab.toml").write_text('format = 1\n[tank.slab]\nextends = "crate"\nmodel = { file = "slab.obj" }\n')
    (folder / "slab.obj").write_text(box_obj((-2, 0, -3), (2, 1.5, 3), "only-in-a-matrix"))
    pack = mantlet.Pack(folder).set({"crate.armor": "25 mm"})
    shutil.rmtree(folder)
    return pack


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        pool = request.getfixturevalue("client").get_executor()
    elif request.param == "threads":
        pool = ThreadPoolExecutor(2)
    else:
        pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with pool:
        yield pool


class Recorder:
    """An executor that notes what it is given, and plays a task only when its result is wanted."""

    def __init__(self):
        self.tasks, self.futures = [], []

    def submit(self, function, *arguments):
        future = Future()
        future.result = lambda: future.set_result(None) or function(*arguments)
        self.tasks.append(arguments)
        self.futures.append(future)
        return future


def test_any_executor_gives_the_report_of_one_process(executor, pack):
    for ask in [
        partial(mantlet.balance, "trial", runs=11, seed=7, set={"tank.light.armor": "30 mm"}),
        partial(mantlet.matrix, ["crate", "slab", "light"], scenario="trial", runs=3),
        partial(mantlet.sweep, "trial", RELOAD, steps=3, runs=5),
    ]:
        here, there = ask(pack=pack), ask(pack=pack, executor=executor, tasks=4)
        assert there.data == here.data
        assert (repr(there), there.html, there.command) == (repr(here), here.html, here.command)


def test_an_error_to_reach_stops_where_one_process_does(pack):
    # At any win rate from 30 to 70 %, that takes between 200 and 400 fights.
    quick = {"trial.teams.red.units": "light", "trial.distance": "30 m", "light.components.hull.hp": 1}
    ask = partial(mantlet.balance, "trial", error="5.5%", pack=pack, set=quick)
    here = ask()
    assert here.runs == 400
    for tasks, runs in [(3, None), (7, 450)]:
        recorder = Recorder()
        assert ask(executor=recorder, tasks=tasks, runs=runs) == here
        spare = [future for future, task in zip(recorder.futures, recorder.tasks, strict=True) if task[1] >= 400]
        assert 0 < len(spare) < tasks and all(future.cancelled() for future in spare)


def test_a_task_carries_only_its_models_and_a_worker_loads_them_once(pack):
    recorder = Recorder()
    _cluster._open.cache_clear()
    mantlet.balance("trial", runs=6, pack=pack, executor=recorder)
    assert (len(recorder.tasks), _cluster._open.cache_info().misses) == (6, 1)
    assert b"o box" in recorder.tasks[0][0] and b"only-in-a-matrix" not in recorder.tasks[0][0]


def test_a_mistake_is_told_before_any_task_is_sent():
    recorder = Recorder()
    for wrong in [{"team": "green"}, {"runs": 0}, {"tasks": 0}, {"threads": 0}]:
        with pytest.raises(MantletError):
            mantlet.sweep("tank-duel", "medium.gun.reload=2s..8s", executor=recorder, **wrong)
    assert recorder.tasks == []


def test_a_sweep_outlives_a_worker_that_is_killed_midway(client, pack):
    ask = partial(mantlet.sweep, "trial", RELOAD, steps=3, runs=48, pack=pack)
    victim, pid = next(iter(client.run(os.getpid).items()))
    futures, executor = [], client.get_executor()
    submit = executor.submit
    executor.submit = lambda *task: futures.append(submit(*task)) or futures[-1]

    with ThreadPoolExecutor(1) as waiter:
        report = waiter.submit(ask, executor=executor, tasks=24)
        while not (sum(it.done() for it in futures) >= 4 and client.processing()[victim]):
            assert not report.done()
            time.sleep(0.01)
        os.kill(pid, signal.SIGKILL)
        assert not all(it.done() for it in futures)
        assert report.result(timeout=120).data == ask().data
    assert pid not in client.run(os.getpid, on_error="ignore").values()
