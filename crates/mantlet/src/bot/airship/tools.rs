//! Which tools a pilot uses. It judges each by what it does, so a pack's own are used too.

use super::Turn;
use crate::{
    battle::Order,
    stats::{Stat, Tally},
    unit::ToolDef,
};

/// A tool must do this many times as well as none.
const WORTH_IT: f64 = 1.1;
/// It starts a tool while all that it wears is this share of its HP above the bot's limit, or whole.
const IN_HAND: f64 = 0.25;

/// What the ship wants most.
#[derive(Clone, Copy, Debug)]
pub(super) enum Need {
    Speed,
    Turn,
    Climb,
    Dive,
    /// To stop a spin.
    Steady,
    /// To fall slowly.
    Float,
    /// To take a collision.
    Brace,
}

/// Switches on the best tool for `need` and any that combine with it, and switches off the rest.
pub(super) fn choose(turn: &mut Turn, need: Option<Need>) {
    let unit = turn.me.unit;
    let tools = &unit.def().tools;
    let merits = || (0..tools.len()).filter_map(|tool| Some((merit(turn, tool, need?)?, tool)));
    let alone = merits().filter(|&(_, tool)| !tools[tool].combines);
    let best = alone.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tool)| tool);
    for (tool, def) in (0..=u8::MAX).zip(tools) {
        let index = usize::from(tool);
        let is_useful = || need.is_some_and(|need| merit(turn, index, need).is_some());
        let on = if def.combines { is_useful() } else { best == Some(index) };
        if on != unit.is_using(index) {
            turn.order(Order::Use { tool, on });
        }
    }
}

/// What a tool gains for each HP a second that it costs, if it helps and the ship can afford it.
fn merit(turn: &Turn, tool: usize, need: Need) -> Option<f64> {
    let unit = turn.me.unit;
    let (def, anatomy) = (&unit.def().tools[tool], &unit.def().anatomy);
    let is_on = unit.is_using(tool);
    // It wears until the pilot's next turn, and may wear on after it is switched off.
    let coming_hp = def.condition.harm_per_s * (turn.span_s + def.condition.duration_s);
    let (stop, start) = (turn.def.wear_limit, (turn.def.wear_limit + IN_HAND).min(1.0));
    let can_afford = def.worn(anatomy).all(|id| {
        let (hp, full) = (unit.health().hp(id), anatomy.component(id).hp);
        hp - coming_hp >= stop * full && (is_on || hp >= start * full)
    });
    let gain = gain(turn, def, need);
    let is_ready = can_afford && (is_on || unit.reserve(tool) == 1.0);
    (is_ready && gain >= WORTH_IT).then(|| (gain - 1.0) / def.condition.harm_per_s.max(1.0))
}

/// How many times as well the ship does with the tool. A terminal speed goes as √(force/drag).
fn gain(turn: &Turn, tool: &ToolDef, need: Need) -> f64 {
    let factor = |stat: Stat| {
        let mut tally = Tally::EMPTY;
        let own = tool.condition.modifiers.iter().filter(|modifier| modifier.stat == stat);
        own.for_each(|modifier| tally.push(modifier.change));
        tally.apply(1.0).max(turn.me.unit.def().motion.least_share(stat))
    };
    let terminal = |force: Stat, drag: Stat| (factor(force) / factor(drag)).sqrt();
    match need {
        Need::Speed => terminal(Stat::Thrust, Stat::LongitudinalDrag),
        Need::Turn => terminal(Stat::Thrust, Stat::AngularDrag),
        Need::Climb => terminal(Stat::Climb, Stat::VerticalDrag),
        Need::Dive => terminal(Stat::Descent, Stat::VerticalDrag),
        Need::Steady => factor(Stat::AngularDrag),
        Need::Float => factor(Stat::VerticalDrag).sqrt(),
        Need::Brace => {
            tool.condition.harm_factor(&turn.view.def().rules.collision.damage_type).recip()
        }
    }
}
