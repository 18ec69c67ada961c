import copy
import math
import pickle

import numpy as np
import pytest
from conftest import ROOT

import mantlet
from mantlet import Battle, MantletError, orders

PINNED = [line.split() for line in (ROOT / "bindings/hashes.txt").read_text().splitlines()]


def row(battle, name):
    return next(it for it in battle.units() if it["name"] == name)


@pytest.mark.parametrize(("scenario", "seed", "pinned"), PINNED)
def test_a_fight_ends_with_the_pinned_hash(scenario, seed, pinned):
    battle = Battle(scenario, seed=int(seed))
    battle.play()
    assert battle.over and battle.state_hash == pinned


def test_steps_tell_the_story_that_fight_does():
    battle, fought = Battle("tank-duel", seed=3), mantlet.fight("tank-duel", seed=3)
    events = battle.play(5)
    assert (battle.tick, battle.winner) == (150, None)
    while not battle.over:
        events += battle.step()
    assert events == fought.events
    assert (battle.winner, battle.time_s) == (fought.winner, fought.duration_s)
    assert battle.state_hash == fought.state_hash


def test_a_player_drives_aims_and_hits():
    battle = Battle("tank-duel", pack=mantlet.Pack().set({"tank-duel.map": "flat"}))
    battle.release("Red Medium")
    battle.release("blue-medium")
    start = row(battle, "red-medium")["position_m"]
    battle.step(orders.Drive("red-medium", throttle=1))
    battle.play(5)
    battle.step(orders.Drive("red-medium"), orders.Load("red-medium", "75mm-apcr"))
    battle.play(5)
    here, there = (np.add(it["position_m"], [0, 1.5, 0]) for it in battle.units())
    assert here[2] > start[2] + 10

    point, flight_s = mantlet.lead("75mm-apcr", here, there)
    battle.step(orders.Aim("red-medium", point))
    battle.play(15)
    events = battle.step(orders.Fire("red-medium"))
    assert [shell["by"] for shell in battle.shells()] == ["red-medium"]
    events += battle.play(flight_s + 0.2)
    hit = next(it for it in events if it["type"] == "hit")
    assert (hit["by"], hit["unit"], hit["shell"]) == ("red-medium", "blue-medium", "75mm-apcr")
    assert not battle.unit("red-medium").guns[0]["loaded"]


def test_a_team_knows_only_whom_it_has_seen():
    battle = Battle("tank-duel")
    assert battle.contacts("red") == []
    while not any(it["type"] == "spotted" and it["by"] == "red-medium" for it in battle.step()):
        assert not battle.over
    (contact,) = battle.contacts("red")
    assert contact["in_sight"] and contact["position_m"] == row(battle, "blue-medium")["position_m"]


def test_orders_reach_airships_and_people():
    battle = Battle("airship-duel")
    ship = battle.units()[0]
    battle.release(ship["name"])
    events = battle.step(orders.Fly(ship["name"], lift=1), orders.Use(ship["name"], "kerosene"))
    assert "kerosene" in [it.get("tool") for it in events]
    with pytest.raises(MantletError, match="unknown station"):
        battle.step(orders.Post(ship["name"], "cook", "balloon"))
    battle.play(3)
    assert battle.units()[0]["position_m"][1] > ship["position_m"][1] + 1

    battle = Battle("sword-duel")
    battle.release("aldric")
    battle.release("maren")
    battle.step(orders.Attack("aldric", "maren", "thrust"), orders.Guard("maren", "parry"), orders.Wait("maren"))
    assert "thrust" in [it.get("stroke") for it in battle.play(3)]
    for order in [orders.Join("aldric", "blue"), orders.Decide("aldric")]:
        with pytest.raises(MantletError, match="came with a side"):
            battle.step(order)


@pytest.mark.parametrize(
    ("order", "error", "message"),
    [
        (orders.Drive("red-medum"), MantletError, "did you mean `red-medium`"),
        (orders.Drive("red-medium", throttle=math.nan), MantletError, "throttle"),
        (orders.Aim("red-medium", (0, math.inf, 0)), MantletError, "point"),
        (orders.Aim("red-medium", (0, 1)), ValueError, "length 3"),
        (orders.Fly("red-medium"), MantletError, "no airship"),
        (orders.Fire("red-medium", gun=7), MantletError, "no gun 7"),
        (orders.Load("red-medium", "cannonball"), MantletError, "unknown shell"),
        ("fire", TypeError, "mantlet.orders"),
    ],
)
def test_a_bad_order_changes_nothing(order, error, message):
    battle = Battle("tank-duel")
    before = battle.snapshot()
    with pytest.raises(error, match=message):
        battle.step(orders.Drive("blue-medium", throttle=1), order)
    assert battle.snapshot() == before


def test_copies_pickles_and_snapshots_play_on_alike(folder):
    battle = Battle("trial", seed=5, pack=folder)
    battle.deploy("late", "heavy", "red", (30, 0), heading_rad=1)
    battle.hand_over("late", "brawler")
    with pytest.raises(MantletError, match="already"):
        battle.deploy("Late", "heavy", "red", (60, 0))
    battle.play(2)
    saved, twins = battle.snapshot(), [copy.copy(battle), copy.deepcopy(battle)]
    (folder / "crate.obj").unlink()
    thawed = pickle.loads(pickle.dumps(battle))

    events, end = battle.play(), battle.state_hash
    assert "late" in [it.get("by") for it in events if it["type"] == "fired"]
    assert [twin.play() for twin in twins] == [events, events]
    battle.restore(saved)
    for twin in [thawed, battle]:
        assert twin.tick == 60
        twin.play()
        assert twin.state_hash == end
    with pytest.raises(MantletError, match="damaged"):
        battle.restore(saved[:-1])
