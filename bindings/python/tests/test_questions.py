import base64
import inspect
import json
import math
import pickle
import re
import shutil
import struct
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import mantlet
from mantlet import MantletError, Pack, _native, character, traits

# `Report.save` writes reports, an executor plays parts, and `pack` is what `check` looks at.
REPLACED = {"output", "chart", "html", "force", "part", "merge", "paths"}
# Every command takes these, whether it has a use for them or not.
INHERITED = {"set", "library"}


def function_of(question):
    group, _, name = question.rpartition(" ")
    module = {"": mantlet, "character": character, "trait": traits}[group]
    return getattr(module, "import_sheets" if name == "import" else name)


@pytest.mark.parametrize("form", _native.forms(), ids=lambda form: form["name"])
def test_each_command_is_a_function_with_its_flags_and_defaults(form):
    function = function_of(form["name"])
    parameters = {name.rstrip("_"): it.default for name, it in inspect.signature(function).parameters.items()}
    if parameters.pop("options", None):
        parameters |= dict.fromkeys(mantlet.ModelOptions.__annotations__)
    for field in form["fields"]:
        name = field["alias"] if field["alias"] in parameters else field["name"]
        if name not in parameters:
            assert name in REPLACED | INHERITED
            continue
        default = parameters.pop(name)
        if field["default"] is not None:
            typed = "x".join(map(str, default)) if isinstance(default, tuple) else str(default)
            assert typed.replace(" ", "") == field["default"]
    assert set(parameters) <= {"pack", "executor", "tasks"} and function.__doc__


def test_dice_have_their_exact_odds():
    table = mantlet.odds("2d6").to_pandas()
    assert table["probability"].tolist() == pytest.approx([(6 - abs(it - 7)) / 36 for it in table["value"]])
    rolled = mantlet.roll("3d6", times=np.int64(5))
    assert len(rolled.to_pandas()) == 5 and mantlet.roll("3d6", times=5, seed=rolled.seed) == rolled


def test_quantities_lists_and_mappings_become_the_command(cube):
    shot = mantlet.shoot(cube.name, "m72", np.array([0, 0, 51]), ["0 ft", 0, 0], armor="1 in", skin=True)
    assert (shot.hits[0]["distance_m"], shot.hits[0]["thickness_mm"]) == (50, 50.8)
    assert shot.command.startswith("mantlet shoot cube.obj ") and "--armor '1 in'" in shot.command
    assert mantlet.model(cube).area_m2 == 24

    flown = mantlet.fly(
        ["goldfish", "squid"],
        duration="2 s",
        tick="1 s",
        hp={"engines": "50%"},
        timeline=["1 s: rudder=-1"],
        wind=("0 m/s", "0 m/s", "-1 m/s"),
    )
    table = flown.to_pandas()
    assert table["ship"].tolist() == ["goldfish", "goldfish", "squid", "squid"]
    assert set(table["engines_share"]) == {0.5} and table["turn_deg_s"][1] < 0


@pytest.mark.parametrize(
    ("ask", "column"),
    [
        (lambda: mantlet.swing("longsword", against="gambeson", strength=-1), "impact_cut_depth_mm"),
        (lambda: mantlet.loose("war-bow", against="hauberk", crosswind="-3 m/s"), "drift_m"),
        (lambda: mantlet.history(), "source"),
        (lambda: mantlet.list("shells"), "description"),
        (lambda: mantlet.show("medium", hp={"engine": "65%"}), "stat"),
        (lambda: mantlet.show("m72"), "definition_caliber"),
        (lambda: mantlet.fight("sword-duel"), "text"),
        (lambda: mantlet.matrix("tanks", runs=2), "win_rate_low"),
        (lambda: character.show("odile"), "value"),
        (lambda: character.morals("odile"), "choice"),
        (lambda: character.rules(), "creation"),
        (lambda: character.check("odile", "dodge", against="ysolde", with_="dodge"), "total"),
    ],
)
def test_a_report_is_a_table_in_one_call(ask, column):
    table = ask().to_pandas()
    assert len(table) > 0 and column in table


def test_the_balance_lab_answers(folder):
    pack = Pack(folder)
    report = mantlet.balance("trial", runs=10, pack=pack)
    table = report.to_pandas()
    assert table["team"].tolist() == ["red", "blue"]
    assert table["win_rate"].sum() + report.draw_rate["value"] == pytest.approx(1)
    assert "hull" in set(report.to_pandas("components")["name"])
    with pytest.raises(MantletError, match="use one of: .*zones"):
        report.to_pandas("zone")

    swept = mantlet.sweep("trial", {"crate.gun.reload": (2, "6 s")}, steps=3, runs=2, pack=pack)
    assert swept.to_pandas()["gun.75mm.reload (s)"].tolist() == [2, 4, 6]
    weighed = mantlet.weights("trial", of="crate.armor", runs=40, pack=pack)
    assert weighed.to_pandas()["key"].tolist() == ["tank.crate.armor"]
    tuned = mantlet.tune("trial", {"crate.armor": ("10 mm", "80 mm")}, error="25%", pack=pack)
    assert tuned.key == "tank.crate.armor" and 10 in set(tuned.to_pandas()["number"])


def test_files_are_written_and_read_back(tmp_path):
    mantlet.new("starter")
    assert "tank" in mantlet.schema()["properties"] and mantlet.list(pack="starter") != mantlet.list()
    fought = mantlet.fight("tank-duel", seed=4, record=Path("duel.mrec"))
    replayed = mantlet.replay("duel.mrec")
    assert replayed.matches and replayed.state_hash == fought.state_hash

    mantlet.export("shells", "shells.csv", names=["m72"])
    Path("mine.csv").write_text("name,Weight\nslug,9\n")
    mantlet.import_sheets("mine.csv", "shell", "mine.toml", extends="m72", columns={"Weight": "mass (kg)"})
    assert "m72" in Path("shells.csv").read_text()
    assert mantlet.show("slug", pack="mine.toml").definition["mass"] == "9 kg"
    assert mantlet.check("mine.toml").ok

    library = tmp_path / "traits.db"
    Path("ox.toml").write_text(
        'format = 1\n[trait.ox-born]\nname = "Ox-born"\ncategory = "Heritage"\n'
        'description = "Strong."\neffects = { strength = 2, memory = -2 }\n'
    )
    traits.add("ox.toml", library=library)
    assert [it["id"] for it in traits.search("ox", "born", library=library).traits] == ["ox-born"]
    assert traits.show("ox-born", library=library).traits[0]["category"] == "Heritage"
    character.new("Ada", set={"strength": 1}, trait="ox-born", output="ada.toml", library=library)
    character.edit("ada.toml", set={"sword": 1}, library=library)
    assert character.train("ada.toml", "sword", until=2).level == 2
    assert character.show("ada.toml").to_pandas().set_index("name")["value"]["strength"] == 3
    traits.export("out.toml", library=library)
    traits.remove("ox-born", library=library)
    assert "Ox-born" in Path("out.toml").read_text()
    assert "Ox-born" not in set(traits.list(library=library).to_pandas()["name"])


def test_a_map_shows_its_picture_and_a_chart_its_drawing():
    mapped = mantlet.map("medium", "m72", size=(160, 90), draft=True)
    png = mapped._repr_png_()
    assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == (160, 90)
    assert base64.b64encode(png).decode() in mapped._repr_html_() and mapped._repr_svg_() is None

    odds = pickle.loads(pickle.dumps(mantlet.odds("3d6")))
    assert ElementTree.fromstring(odds._repr_svg_()).tag.endswith("svg")
    assert "image/svg+xml" in odds._repr_html_() and "mean" in dir(odds) and repr(odds).startswith("3d6")
    for name in ["odds.png", "odds.SVG", "odds.json", "odds.html"]:
        odds.save(name)
    assert Path("odds.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(Path("odds.json").read_text())["mean"] == pytest.approx(10.5)
    for name in ["pack.toml", "map.svg"]:
        with pytest.raises(MantletError, match="end the name with .png, .html"):
            mapped.save(name)
    with pytest.raises(AttributeError, match="no field 'meen'"):
        _ = odds.meen


def test_text_from_a_pack_stays_text_in_a_notebook():
    pack = Pack.from_text('format = 1\n[shell.x]\nextends = "m72"\ndescription = "<script>1</script>"')
    report = mantlet.list("shells", pack=pack)
    assert "&lt;script&gt;" in report._repr_html_() and report.command is None


def test_a_pack_is_read_once_and_pickles_with_its_models(folder):
    pack = Pack(folder).set({"crate.armor": "33 mm", "trial.teams.blue.units": ["light", "light"]})
    shutil.rmtree(folder)
    for it in [pack, pickle.loads(pickle.dumps(pack))]:
        assert mantlet.shoot("crate", "m72", (9, 1, 0), (0, 1, 0), pack=it).hits[0]["thickness_mm"] == 33
        assert len(mantlet.Battle("trial", pack=it).units()) == 3
    shot = mantlet.shoot("crate", "m72", (9, 1, 0), (0, 1, 0), pack=pack, set={"crate.armor": "1 cm"})
    assert shot.hits[0]["thickness_mm"] == 10


def test_a_mistake_in_a_pack_has_its_place_and_its_fix(folder):
    Path("bad.toml").write_text('format = 1\n\n[tank.mine]\nextends = "medium"\ntop_sped = "9 km/h"\n')
    with pytest.raises(MantletError, match=re.escape("bad.toml:5:1")) as caught:
        Pack("bad.toml")
    (mistake,) = pickle.loads(pickle.dumps(caught.value)).mistakes
    assert (mistake.file, mistake.line, mistake.column) == ("bad.toml", 5, 1) and "top_speed" in mistake.fix

    (folder / "crate.obj").unlink()
    assert mantlet.show("medium", pack=folder).name == "medium"
    with pytest.raises(MantletError, match="crate.obj"):
        mantlet.check(folder)


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda: mantlet.map("medum", "m72"), MantletError, "did you mean `medium`"),
        (lambda: mantlet.map("medium", "m72", range=100), MantletError, "range.*100 m"),
        (lambda: mantlet.map("medium", "m72", armour="1 mm"), MantletError, "did you mean `armor`"),
        (lambda: mantlet.shoot("medium", "m72", (0, math.nan, 9), (0, 0, 0)), MantletError, "`from_` holds nan"),
        (lambda: mantlet.shoot("medium", "m72", (0, 9), (0, 0, 0)), MantletError, "three numbers"),
        (lambda: mantlet.balance("tank-duel", runs=-1), MantletError, "runs"),
        (lambda: mantlet.fight(object()), TypeError, "`scenario` cannot be"),
        (lambda: mantlet.fight("tank-duel", pack=["a", "b"]), TypeError, r"Pack\(path, ...\)"),
    ],
)
def test_bad_arguments_are_told(ask, error, message):
    with pytest.raises(error, match=message):
        ask()
