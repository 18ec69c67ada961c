//! Characters at the stations of a unit.

use mantlet::{
    DVec3, Frame,
    armor::{Shot, Tracer},
    battle::UnitId,
    damage::{Harm, Shock},
    mesh::Ray,
    stats::Stat,
    unit::Unit,
};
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

/// The HP that each component loses to a light shell through `point`, from the right.
fn losses(mut unit: Unit, point: DVec3) -> Vec<f64> {
    let text = "format = 1\n[shell.dart]\ncaliber = '20 mm'\nmass = '1 kg'\nspeed = '900 m/s'\n\
                damage = 4\npenetration = { '0 m' = '300 mm' }";
    let pack = Pack::from_text(text).unwrap();
    let (shell, rules, def) =
        (pack.shell("dart").unwrap(), pack.rules().unwrap(), unit.def().clone());
    let (shot, mut tracer) =
        (Shot::new(&shell, Ray::new(point - 9.0 * DVec3::X, DVec3::X), 0.0), Tracer::default());
    let passage = tracer.shoot(&def.hull, &unit.pose(Frame::IDENTITY), &shot, &rules.armor);
    unit.take_shot(passage, &shell.damage_type, &mut Vec::new());
    def.anatomy.ids().map(|id| def.anatomy.component(id).hp - unit.health().hp(id)).collect()
}

#[test]
fn hollow_bones_break_in_a_tank_as_on_foot() {
    let mut tank = Unit::new(Pack::built_in().unit("medium").unwrap(), 0, 0).unwrap();
    tank.assign("gunner", &sheet("traits = ['hollow-bones']")).unwrap();
    let mut tank = Unit::load(tank.def().clone(), &tank.save()).unwrap();
    let anatomy = tank.def().anatomy.clone();
    let crew = ["gunner", "loader"].map(|name| anatomy.find(name).unwrap());
    let harm = |component| Harm { component, damage_type: "test".into(), amount: 10.0 };
    tank.take_blast(&Shock { harms: crew.map(harm).into(), ..Shock::default() }, &mut Vec::new());
    let [gunner, loader] = crew.map(|id| anatomy.component(id).hp - tank.health().hp(id));
    // The trait is +30 %.
    assert_near(gunner, 13.0);
    assert_near(loader, 10.0);

    let [plain, frail] = ["", "traits = ['hollow-bones']"].map(|keys| {
        let text = format!("format = 1\n[character.it]\n{keys}\n[person.it]\ncharacter = 'it'");
        let person = Unit::new(Pack::from_text(&text).unwrap().unit("it").unwrap(), 0, 0).unwrap();
        losses(person, DVec3::Y * 1.3)
    });
    assert!(plain.iter().sum::<f64>() > 0.0);
    plain.iter().zip(frail).for_each(|(plain, frail)| assert_near(frail, 1.3 * plain));
}
