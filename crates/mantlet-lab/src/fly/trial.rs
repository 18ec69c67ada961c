//! One ship's flight, tick by tick.

use std::sync::Arc;

use mantlet::{
    DVec3, Name,
    damage::ComponentId,
    frame::{plan, wrap},
    motion::{Airframe, Body, Helm},
    unit::{Unit, UnitDef},
    weapon::Air,
};
use mantlet_pack::{Fault, Pack};

use super::{Action, Cue, Flight, Fly, Handling, Sample, Speeds, Wear, reasons};
use crate::Error;

/// While the ship turns or its HP change, a tick is flown in parts no longer than this, in seconds.
const LONGEST_STEP_S: f64 = 0.02;
/// Times this close are the same, in seconds.
const SLACK_S: f64 = 1e-9;
const STAMINA: &str = "stamina";

pub(super) struct Trial<'a> {
    request: &'a Fly,
    unit: Unit,
    air: Air,
    body: Body,
    helm: Helm,
    /// What is still to happen, last first.
    cues: Vec<&'a Cue>,
    slides: Vec<Slide>,
    time_s: f64,
    distance_m: f64,
    /// In radians, past a full turn too.
    turned: f64,
}

/// A component's HP on their way from one value to another, between two times.
struct Slide {
    component: ComponentId,
    hp: [f64; 2],
    times_s: [f64; 2],
}

impl<'a> Trial<'a> {
    pub fn new(request: &'a Fly, pack: &Pack, ship: &str) -> Result<Self, Error> {
        let air = pack.rules()?.air;
        let mut cues: Vec<&Cue> = request.timeline.iter().collect();
        cues.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
        cues.reverse();
        let def = Arc::new(outfit(request, pack, ship)?);
        Ok(Self {
            request,
            unit: Unit::new(def, request.seed.unwrap_or(0), 0).map_err(Fault::from)?,
            air: Air { wind: request.wind_m_s.unwrap_or(air.wind), ..air },
            body: Body::new(DVec3::ZERO, 0.0),
            helm: request.helm,
            cues,
            slides: Vec::new(),
            time_s: 0.0,
            distance_m: 0.0,
            turned: 0.0,
        })
    }

    pub fn fly(mut self) -> Result<Flight, Error> {
        let request = self.request;
        request.setup.iter().try_for_each(|action| self.act(action))?;
        self.fly_until(0.0)?;
        let (start, terminal) = (self.sample(), self.terminal());
        let handling = Handling::of(&self.airframe(), &self.air);
        let reasons = reasons::of(&self.unit, &self.airframe(), &self.air, &handling);
        let samples = (1..=request.ticks() as u32).map(|tick| {
            self.fly_until(request.duration_s.min(f64::from(tick) * request.tick_s))?;
            Ok(self.sample())
        });
        let samples = samples.collect::<Result<_, Fault>>()?;
        let (ship, components) = (self.unit.def().name.clone(), self.wear());
        Ok(Flight { ship, terminal, handling, reasons, components, start, samples })
    }

    fn wear(&self) -> Vec<Wear> {
        let anatomy = &self.unit.def().anatomy;
        let wear = |id| {
            let whole = anatomy.component(id);
            let (name, group) = (whole.name.clone(), whole.group.clone());
            Wear { name, group, full_hp: whole.hp, end_hp: self.unit.health().hp(id) }
        };
        anatomy.ids().map(wear).collect()
    }

    fn fly_until(&mut self, end_s: f64) -> Result<(), Fault> {
        loop {
            while let Some(cue) = self.cues.pop_if(|cue| cue.time_s <= self.time_s + SLACK_S) {
                self.act(&cue.action)?;
            }
            if self.time_s >= end_s {
                return Ok(());
            }
            let changes = self.slides.iter().map(|slide| slide.times_s[1]);
            let changes = changes.chain(self.cues.last().map(|cue| cue.time_s));
            let span_s = self.unit.next_change_s().min(self.longest_step_s());
            let until_s = changes.fold(self.time_s + span_s, f64::min).max(self.time_s + SLACK_S);
            self.step(if until_s > end_s - SLACK_S { end_s } else { until_s })?;
        }
    }

    /// Straight, steady flight that keeps its way is exact in one step of any length.
    fn longest_step_s(&self) -> f64 {
        let push = self.airframe().accelerations(self.helm, &self.air);
        let is_steady = self.slides.is_empty()
            && self.unit.health().conditions().is_empty()
            && !self.request.repairs
            && (push.turn, self.body.turn_rate) == (0.0, 0.0)
            && self.body.speed() * push.ahead >= 0.0
            && self.air.wind == DVec3::ZERO;
        if is_steady { f64::INFINITY } else { LONGEST_STEP_S }
    }

    /// Flies with the ship as it is halfway through the step, which is right to second order.
    fn step(&mut self, until_s: f64) -> Result<(), Fault> {
        let (span_s, before) = (until_s - self.time_s, self.body);
        self.age(self.time_s + 0.5 * span_s)?;
        self.airframe().advance(&mut self.body, self.helm, &self.air, span_s);
        self.age(until_s)?;
        self.slides.retain(|slide| slide.times_s[1] > until_s);
        self.distance_m += plan(self.body.position() - before.position()).length();
        self.turned += wrap(self.body.heading - before.heading);
        Ok(())
    }

    fn age(&mut self, until_s: f64) -> Result<(), Fault> {
        self.unit.advance(until_s - self.time_s, &mut Vec::new());
        self.time_s = until_s;
        for &Slide { component, hp: [from, to], times_s: [start_s, end_s] } in &self.slides {
            let share = ((until_s - start_s) / (end_s - start_s)).min(1.0);
            self.unit.set_hp(component, from * (1.0 - share) + to * share, &mut Vec::new())?;
        }
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<(), Fault> {
        let (def, events) = (Arc::clone(self.unit.def()), &mut Vec::new());
        let tools = || def.tools.iter().enumerate();
        match action {
            Action::Throttle(lever) => self.helm.throttle = *lever,
            Action::Rudder(lever) => self.helm.rudder = *lever,
            Action::Lift(lever) => self.helm.lift = *lever,
            Action::Tool(Some(name)) => tools()
                .filter(|(_, tool)| tool.name() == name)
                .try_for_each(|(index, _)| self.unit.use_tool(index, true, events))?,
            Action::Tool(None) => tools()
                .filter(|(_, tool)| *tool.name() != STAMINA)
                .try_for_each(|(index, _)| self.unit.use_tool(index, false, events))?,
            Action::Stamina(on) => tools()
                .filter(|(_, tool)| *tool.name() == STAMINA)
                .try_for_each(|(index, _)| self.unit.use_tool(index, *on, events))?,
            Action::Push { impulse_n_s, ahead_m } => {
                let frame = self.body.frame;
                let (impulse, point) =
                    (frame.basis.x_axis * -impulse_n_s, frame.point(DVec3::Z * ahead_m));
                self.airframe().push(&mut self.body, impulse, point);
            }
            Action::Hp { component, share, over_s } => {
                for id in components(&def, component)? {
                    let hp = [self.unit.health().hp(id), share * def.anatomy.component(id).hp];
                    self.slides.retain(|slide| slide.component != id);
                    if *over_s > SLACK_S {
                        self.slides.push(Slide {
                            component: id,
                            hp,
                            times_s: [self.time_s, self.time_s + over_s],
                        });
                    } else {
                        self.unit.set_hp(id, hp[1], events)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn airframe(&self) -> Airframe {
        self.unit.airframe().expect("only an airship is outfitted")
    }

    /// Over the ground, as the samples are.
    fn terminal(&self) -> Speeds {
        let (rates, wind) = (self.airframe().terminal(self.helm, &self.air), self.air.wind);
        Speeds::new(
            rates.ahead + wind.dot(self.body.frame.forward()),
            rates.up + wind.y,
            rates.turn,
        )
    }

    fn sample(&self) -> Sample {
        let (body, anatomy) = (&self.body, &self.unit.def().anatomy);
        let forces =
            self.airframe().forces(&body.frame, body.velocity, DVec3::ZERO, self.helm, &self.air);
        let hp_share = |name: &str| {
            let named = || anatomy.ids().filter(|&id| anatomy.component(id).is(name));
            let left: f64 = named().map(|id| self.unit.health().hp(id)).sum();
            left / named().map(|id| anatomy.component(id).hp).sum::<f64>()
        };
        Sample {
            time_s: self.time_s,
            speeds: Speeds::new(body.speed(), body.velocity.y, body.turn_rate),
            distance_m: self.distance_m,
            sideslip_m_s: 0.0 - body.velocity.dot(body.frame.basis.x_axis),
            position_m: body.position().to_array(),
            turned_deg: self.turned.to_degrees(),
            terminal_speed_m_s: self.terminal().speed_m_s,
            thrust_n: forces.thrust.dot(body.frame.forward()),
            drag_n: 0.0 - forces.drag.dot(body.frame.forward()),
            engines_share: hp_share("engines"),
            balloon_share: hp_share("balloon"),
        }
    }
}

/// The ship with every tool that the flight uses, and with only the repairs and luck asked for.
fn outfit(request: &Fly, pack: &Pack, ship: &str) -> Result<UnitDef, Error> {
    let mut def = UnitDef::clone(&*pack.airship(ship)?);
    for action in request.setup.iter().chain(request.timeline.iter().map(|cue| &cue.action)) {
        let tool = match action {
            Action::Tool(Some(name)) => pack.tool(name)?,
            Action::Stamina(_) => pack.tool(STAMINA)?,
            _ => continue,
        };
        if !def.tools.contains(&tool) {
            def.tools.push(tool);
        }
    }
    if !request.repairs {
        def.stations.iter_mut().for_each(|station| station.jobs.clear());
    }
    if request.seed.is_none() {
        def.anatomy
            .components
            .iter_mut()
            .for_each(|it| it.when_broken.retain(|it| it.chance >= 1.0));
    }
    Ok(def)
}

fn components(def: &UnitDef, name: &Name) -> Result<Vec<ComponentId>, Fault> {
    let named: Vec<_> = def.anatomy.named(name).collect();
    if named.is_empty() {
        let names = def.anatomy.components.iter().flat_map(|it| it.group.iter().chain([&it.name]));
        let known: std::collections::BTreeSet<&str> = names.map(Name::as_str).collect();
        return Err(Fault::unknown(&format!("component of {}", def.name), name, known));
    }
    Ok(named)
}
