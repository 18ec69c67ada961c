import copy
import math
import pickle

import numpy as np
import pytest

import mantlet
from mantlet import Frame, Launch, MantletError, Unit


@pytest.mark.parametrize("shell", ["m72", "100mm-he"])
def test_a_unit_takes_what_shoot_says_wherever_it_stands(shell):
    asked, tank = mantlet.shoot("heavy", shell, (100, 1.2, 0), (0, 1.2, 0)), Unit("heavy")
    # A quarter turn to the right brings its left side to +Z.
    half = math.sqrt(0.5)
    for frame in [Frame((5, 0, 7), math.pi / 2), Frame((5, 0, 7), rotation=(0, -half, 0, half))]:
        hurt, frame = copy.copy(tank), pickle.loads(pickle.dumps(frame))
        taken = hurt.take_shot(Launch(shell, (5, 1.2, 107), (0, 0, -1)), frame=frame)
        assert (taken["outcome"], frame.heading_rad) == (asked.outcome, pytest.approx(math.pi / 2))
        assert [it["zone"] for it in taken["hits"]] == [it["zone"] for it in asked.hits]
        left = {it["component"]: it["hp_left"] for it in asked.damage}
        assert left and hurt.hp == pytest.approx(tank.hp | left)


def test_a_gun_follows_its_mark_fires_and_reloads():
    tank = Unit("medium", seed=2)
    tank.aim((-1000, 2, 0))
    tank.work_guns(20)
    assert tank.guns[0]["yaw_rad"] == pytest.approx(math.pi / 2, abs=0.01)
    (launch,) = tank.fire()
    assert launch.direction == pytest.approx((-1, 0, 0), abs=0.02)

    tank.load_shell("75mm-he")
    tank.work_guns(0.99 * tank.stat("reload"))
    assert tank.fire() == []
    tank.work_guns(0.02 * tank.stat("reload"))
    assert [it.shell for it in tank.fire()] == ["75mm-he"]


def test_damage_changes_stats_and_is_saved():
    tank = Unit("medium")
    whole, hp, speed = tank.snapshot(), tank.hp, tank.stat("top_speed")
    events = tank.take_harm("engine", hp["engine"] / 2, "kinetic")
    assert events[0] == {"type": "damaged", "component": "engine", "hp": hp["engine"] / 2, "hp_left": hp["engine"] / 2}
    assert tank.stat("top-speed") < speed and "engine at 50%" in tank.explain("top-speed")

    tank.set_condition("fire", "hull")
    tank.advance(1)
    assert "fire" in [it["condition"] for it in tank.conditions] and tank.hp["hull"] < hp["hull"]
    assert pickle.loads(pickle.dumps(tank)).snapshot() == tank.snapshot() != whole
    assert tank.set_condition("fire", "hull", on=False)[0]["type"] == "condition-ended"
    assert tank.set_hp("hull", 0)[-1]["type"] == "destroyed" and tank.destroyed

    tank.restore(whole)
    assert tank.hp == hp
    before = tank.stat("aim-time")
    tank.assign("gunner", "odile")
    assert tank.stat("aim-time") < before


def test_a_faster_blow_cuts_deeper():
    def depth_mm(speed):
        line = (0.1, 0.6, 2), (0, 0, -1)
        blow = Unit("duelist").take_blow("longsword", *line, along_m=0.9, speed_m_s=speed)
        assert blow["wounds"][0]["damage"] and blow["events"]
        return blow["wounds"][0]["depth_mm"]

    assert depth_mm(15) < depth_mm(30)


def test_an_airship_at_rest_is_pushed_by_its_thrust():
    ship = Unit("goldfish")
    thrust = ship.stat("thrust")
    assert ship.forces(throttle=0.5)["force_n"] == pytest.approx([0, 0, thrust / 2])
    ship.use_tool("kerosene")
    assert ship.forces(throttle=1)["force_n"][2] > thrust


def test_a_shell_that_is_led_meets_its_target():
    gun, target, velocity = np.array([0, 2, 0]), np.array([0, 1, 800]), np.array([10, 0, 0])
    point, time_s = mantlet.lead("m72", gun, target, target_velocity=velocity)
    times, *path = Launch("m72", gun, point - gun).path(time_s).T
    assert [np.interp(time_s, times, it) for it in path] == pytest.approx(target + velocity * time_s, abs=0.03)
    assert mantlet.lead("m72", gun, (0, 0, 1e6)) is None


@pytest.mark.parametrize(
    "call",
    [
        lambda tank: Frame((0, math.nan, 0)),
        lambda tank: Frame(heading_rad=math.inf),
        lambda tank: Frame(rotation=(0, 0, 0, 0)),
        lambda tank: Frame(heading_rad=0, rotation=(0, 0, 0, 1)),
        lambda tank: Launch("m72", (0, 0, 0), (0, 0, 0)),
        lambda tank: Launch("m72", (0, 0, 0), (0, 0, 1)).path(1e30),
        lambda tank: mantlet.lead("m72", (0, 0, 0), (math.nan, 0, 0)),
        lambda tank: tank.advance(math.nan),
        lambda tank: tank.work_guns(-1),
        lambda tank: tank.aim((math.nan, 0, 0)),
        lambda tank: tank.fire(gun=1),
        lambda tank: tank.stat("reload", gun=1),
        lambda _: Unit("knight").stat("reload"),
        lambda tank: tank.load_shell("m72", gun=1),
        lambda tank: tank.stat("speed of light"),
        lambda tank: tank.set_hp("hull", math.nan),
        lambda tank: tank.take_harm("hull", 10, "kinetik"),
        lambda tank: tank.take_blow("longsword", (0, 1, 9), (0, 0, -1), along_m=1, speed_m_s=math.nan),
        lambda tank: tank.forces(),
        lambda tank: tank.restore(Unit("light").snapshot()),
    ],
)
def test_bad_input_is_an_error_and_changes_nothing(call):
    tank = Unit("medium")
    with pytest.raises(MantletError):
        call(tank)
    assert tank.snapshot() == Unit("medium").snapshot()
