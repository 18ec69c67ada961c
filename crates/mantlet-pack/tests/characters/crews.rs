//! Characters at the stations of a unit.

use mantlet::{battle::UnitId, stats::Stat, unit::Unit};
use mantlet_pack::Pack;

use crate::{assert_near, sheet};

#[test]
fn a_crews_skills_change_aim_reload_and_repair() {
    let mut tank = Unit::new(Pack::built_in().unit("medium").unwrap(), 0, 0).unwrap();
    // An ability adds 1 to gunnery, and the voice takes 10 from command.
    let holder = sheet(
        "attributes.perception = 3\nskills = { gunnery = 4, loading = -5, command = 3 }\ntraits = ['witchs-voice']",
    );
    for (station, stat, skill) in [
        ("Gunner", Stat::AimTime, 5.0),
        ("loader", Stat::Reload, -5.0),
        ("commander", Stat::Repair, -7.0),
    ] {
        let duties = tank.def().stations.iter().flat_map(|station| &station.duties);
        let per_skill: f64 =
            duties.filter(|duty| duty.stat == stat).map(|duty| duty.per_skill).sum();
        assert_ne!(per_skill, 0.0);
        tank.assign(station, &holder).unwrap();
        assert_near(tank.stat(stat), tank.def().base(stat, 0) * (1.0 + per_skill * skill));
    }
    assert!(tank.assign("cook", &holder).unwrap_err().to_string().contains("gunner"));
    assert_eq!(holder.station_skill("port-gunner"), Ok(5));
    assert!(holder.station_skill("cook").unwrap_err().to_string().contains("`stations`"));
}

#[test]
fn an_airships_engineer_and_gunner_work_at_their_skills() {
    let mut ship = Unit::new(Pack::built_in().unit("goldfish").unwrap(), 0, 0).unwrap();
    let before = [Stat::Repair, Stat::Reload].map(|stat| ship.stat(stat));
    let holder = sheet("skills = { engineering = 5, gunnery = 5 }");
    ship.assign("chief engineer", &holder).unwrap();
    ship.assign("gunner", &holder).unwrap();
    // Each level is 2 % of both.
    assert_near(ship.stat(Stat::Repair), 1.1 * before[0]);
    assert_near(ship.stat(Stat::Reload), 0.9 * before[1]);
}

#[test]
fn every_built_in_station_has_a_skill() {
    let (pack, holder) = (Pack::built_in(), sheet(""));
    for summary in pack.list(Some("unit")).unwrap() {
        // A person holds their own stations, with the skills of their weapons.
        let unit = pack.unit(&summary.name).unwrap();
        for station in unit.stations.iter().filter(|_| unit.person.is_none()) {
            holder.station_skill(&station.name).unwrap();
        }
    }
}

#[test]
fn a_scenario_names_who_holds_a_station() {
    let scenario = |crew: &str| {
        let text = format!(
            "format = 1\n[character.ace]\nskills.gunnery = 9\n[scenario.it]\nextends = 'tank-duel'\n\
             teams.red.units = [{{ unit = 'medium', skill = 2, crew = {{ {crew} }} }}]"
        );
        Pack::from_text(&text)?.scenario("it")
    };
    let scenario_with_ace = scenario("gunner = 'ace'").unwrap();
    let index =
        scenario_with_ace.battle.deployments.iter().position(|it| !it.crew.is_empty()).unwrap();
    let fight = scenario_with_ace.start(1).unwrap();
    let unit = fight.battle.combatant(UnitId(index as u32)).unwrap().unit;
    assert_eq!(unit.explain(Stat::AimTime).terms[0].reason, "gunner of skill 9");
    assert_eq!(unit.explain(Stat::Reload).terms[0].reason, "loader of skill 2");

    for (crew, fix) in
        [("guner = 'ace'", "did you mean `gunner`"), ("gunner = 'acee'", "did you mean `ace`")]
    {
        let message = scenario(crew).unwrap_err().to_string();
        assert!(message.contains(fix) && message.contains("pack.toml:6"), "{message}");
    }
}
