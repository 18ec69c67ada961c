"""How long calls get along with the rest of Python: its threads, its signals and its forks."""

import multiprocessing
import os
import signal
import threading
import time

import numpy as np
import pytest

import mantlet

BLIND = {"tank-duel.time_limit": "24 h", "medium.view_range": "1 m", "medium.top_speed": "0.001 km/h"}


def endless_battle():
    battle = mantlet.Battle("tank-duel", pack=mantlet.Pack().set(BLIND))

    def play():
        try:
            battle.play()
        finally:
            assert not battle.over

    return play


def endless_batch():
    origins, directions = np.tile([0.0, 1.0, 50.0], (4_000_000, 1)), np.tile([0.0, 0.0, -1.0], (4_000_000, 1))
    origins[-1] = np.nan
    target = mantlet.Target("medium")

    def shoot():
        try:
            target.shoot("m72", origins, directions, threads=1)
        except mantlet.MantletError:
            pytest.fail("it came to the last shot")

    return shoot


def endless_balance():
    return lambda: mantlet.balance("tank-duel", runs=10**9, threads=1)


@pytest.mark.parametrize("prepare", [endless_balance, endless_battle, endless_batch])
def test_other_threads_run_meanwhile_and_ctrl_c_stops_it(prepare):
    call = prepare()
    # A shell starts a job in the background with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send its signal.
    timer = threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
        timer.cancel()

    for _ in range(100):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.002:
            return
    pytest.fail("its threads play on")


def small_map():
    return mantlet.map("light", "m72", size=(64, 36), draft=True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_draws_after_its_parent_has():
    drawn = small_map()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(small_map).get(timeout=60).png == drawn.png
