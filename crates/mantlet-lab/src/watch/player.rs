//! A player's keys and pointer, turned into the commands that a bot would give.
//!
//! A map has no height, so the gunner supplies it: on an enemy in sight, the gun is laid on a part
//! that shows, with lead and drop. Elsewhere it is laid level with the gun's own height.

use mantlet::{
    DVec2, DVec3,
    battle::{Battle, Combatant, Command, Order, UnitId},
    frame::{lift, plan},
    hull::{Joint, Pose},
    mesh::{Ray, Scratch},
    motion::{Helm, Steering},
    stats::Stat,
    weapon::{Mark, lead},
};
use mantlet_pack::Fault;
use serde::{Deserialize, Serialize};

use super::{short, short_place};

/// Of several guns, those fire that point this near the mark, in radians.
const LAID: f64 = 0.01;

/// What a player holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    /// The id of their tank or airship.
    pub unit: u32,
    /// From −1, full astern, to 1, full ahead.
    pub throttle: f64,
    /// From −1, hard left, to 1, hard right.
    pub steer: f64,
    /// An airship's, from −1, full descent, to 1, full climb.
    pub lift: f64,
    /// The place (x, z) that they point at, in meters. Without it, the guns hold still.
    pub aim_m: Option<[f64; 2]>,
    /// The id of an enemy to aim at instead, while their team sees it.
    pub target: Option<u32>,
    /// Whether the trigger is held.
    pub fire: bool,
    /// The index of the shell to load, in each gun that has so many.
    pub shell: Option<u8>,
    /// For each tool, whether to switch it on or off; none leaves it as it is.
    pub tools: Vec<Option<bool>>,
}

/// Where one of the player's guns points.
#[derive(Clone, Debug, Serialize)]
pub struct Reticle {
    /// On the ground plan, at the range of the mark.
    pub at_m: [f64; 2],
    /// Of the aim circle there.
    pub radius_m: f64,
    /// The aim circle as a multiple of the circle at rest.
    pub bloom: f64,
    /// From the gun to the mark.
    pub range_m: f64,
    /// Until it is loaded.
    pub reload_s: f64,
    /// `laid`, `turning`, `out of arc`, `blocked` by the ground or an obstacle, or `broken`.
    pub state: &'static str,
}

/// How one gun is to be laid.
struct Laying {
    bore: Ray,
    /// What the shell should meet, and what the bore must look at for that.
    point: DVec3,
    mark: Mark,
}

impl Laying {
    fn range_m(&self) -> f64 {
        self.bore.origin.distance(self.mark.point)
    }

    fn is_laid(&self) -> bool {
        self.bore.at(self.range_m()).distance(self.mark.point) <= LAID * self.range_m()
    }
}

impl Player {
    pub(super) fn check(&self, battle: &Battle) -> Result<(), Fault> {
        let missing = || Fault::new(format!("there is no unit {}", self.unit));
        let me = battle.combatant(UnitId(self.unit)).ok_or_else(missing)?;
        if me.stance.is_some() {
            let fault = Fault::new(format!("`{}` is a person", me.name));
            return Err(fault.fix("take over a tank or an airship"));
        }
        let are_levers = [self.throttle, self.steer, self.lift].iter().all(|it| it.abs() <= 1.0);
        are_levers.then_some(()).ok_or_else(|| Fault::new("a lever is from −1 to 1"))
    }

    /// Those for the next tick. A wreck takes none.
    pub(super) fn commands(&self, battle: &Battle) -> Vec<Command> {
        let Some(me) = self.alive(battle) else { return Vec::new() };
        let (&Self { throttle, steer, lift, .. }, def) = (self, me.unit.def());
        let mut orders = vec![match def.motion.flies() {
            true => Order::Fly(Helm { throttle, rudder: steer, lift }),
            false => Order::Drive(Steering { throttle, steer }),
        }];
        let tools = (0..=u8::MAX).zip(&self.tools).take(def.tools.len());
        orders.extend(tools.filter_map(|(tool, on)| Some(Order::Use { tool, on: (*on)? })));

        for (gun, mount) in (0..=u8::MAX).zip(&def.mounts) {
            let laying = self.laying(battle, me, gun.into());
            orders.push(Order::Aim { gun, mark: laying.as_ref().map(|it| it.mark) });
            if self.fire && (def.mounts.len() == 1 || laying.is_some_and(|it| it.is_laid())) {
                orders.push(Order::Fire { gun });
            }
            let shell = self.shell.filter(|&it| usize::from(it) < mount.gun.shells.len());
            orders.extend(shell.map(|shell| Order::Load { gun, shell }));
        }
        orders.into_iter().map(|order| Command { unit: me.id, order }).collect()
    }

    pub(super) fn reticles(&self, battle: &Battle) -> Vec<Reticle> {
        let Some(me) = self.alive(battle) else { return Vec::new() };
        let (unit, def) = (me.unit, me.unit.def());
        let reticle = |gun: usize| {
            let (laying, state) = (self.laying(battle, me, gun)?, &unit.guns()[gun]);
            let (Laying { bore, point, mark }, range_m) = (&laying, laying.range_m());
            let wanted = def.hull.swivels()[gun].aim_at(me.root().local_point(mark.point));
            let troubles = [
                (!unit.gun_works(gun), "broken"),
                (!def.mounts[gun].reaches(wanted), "out of arc"),
                (
                    battle.def().world.blocks(bore.origin, *point, &mut Scratch::default()),
                    "blocked",
                ),
                (!laying.is_laid(), "turning"),
            ];
            Some(Reticle {
                at_m: short_place(plan(bore.at(range_m))),
                radius_m: short(unit.aim_circle(gun) * range_m),
                bloom: short(state.bloom()),
                range_m: short(range_m),
                reload_s: short(state.reload_left() * unit.gun_stat(Stat::Reload, gun)),
                state: troubles.into_iter().find(|it| it.0).map_or("laid", |it| it.1),
            })
        };
        (0..unit.guns().len()).map_while(reticle).collect()
    }

    fn alive<'b>(&self, battle: &'b Battle) -> Option<Combatant<'b>> {
        battle.combatant(UnitId(self.unit)).filter(|me| !me.unit.is_destroyed())
    }

    fn laying(&self, battle: &Battle, me: Combatant, gun: usize) -> Option<Laying> {
        let (bore, terrain) = (me.unit.bore(gun, &me.root())?, battle.def().world.terrain());
        let level = |place: DVec2| {
            let rise = terrain.height(place) - terrain.height(me.body.place());
            let rise = if me.unit.def().motion.flies() { 0.0 } else { rise };
            Mark::still(lift(place, bore.origin.y + rise))
        };
        let pointed = self.aim_m.map(|place| level(terrain.confine(place.into(), 0.0)));
        let target = self.enemy(battle, me, bore.origin).or(pointed)?;

        let shell = &me.unit.def().mounts[gun].gun.shells[me.unit.guns()[gun].shell()];
        let from = Mark { point: bore.origin, velocity: me.body.velocity };
        let solution = lead(shell, &battle.def().rules.air, from, target);
        let mark = Mark { point: solution.map_or(target.point, |it| it.aim_point), ..target };
        Some(Laying { bore, point: target.point, mark })
    }

    /// The middle of the target's first part that shows from `eye`, or else of its first part.
    fn enemy(&self, battle: &Battle, me: Combatant, eye: DVec3) -> Option<Mark> {
        let contact = battle.view(me.team)?.contact(UnitId(self.target?));
        let (contact, mut pose) = (contact.filter(|it| it.is_in_sight())?, Pose::default());
        contact.pose(&mut pose);
        let parts = contact.def.hull.parts().iter().zip(&pose.parts);
        let mut middles = (parts.filter(|(part, _)| !matches!(part.joint(), Joint::Pitch(_))))
            .map(|(part, frame)| frame.point(part.mesh().bounds().center()));
        let (first, scratch) = (middles.clone().next(), &mut Scratch::default());
        let point = middles.find(|&it| !battle.def().world.blocks(eye, it, scratch)).or(first)?;
        Some(Mark { point, velocity: contact.body.velocity })
    }
}
