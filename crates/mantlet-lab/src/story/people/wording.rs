//! Each act as a sentence.

use std::fmt;

use mantlet::{
    Name,
    armor::Outcome,
    arms::{Knock, Stroke},
    battle::Exchange,
    character::Counterstrike,
    person::Defense,
};

use super::{Act, Injury};
use crate::account::{Damage, losses};

/// A bruise of fewer HP than this is not worth a word, and one of this many is a heavy one.
const TRIFLE_HP: f64 = 3.0;
const HEAVY_HP: f64 = 25.0;
/// From this many stacks on, a wound bleeds badly.
const GUSHING: u32 = 4;

/// Such as `left arm`.
fn words(name: &Name) -> String {
    name.replace('-', " ")
}

impl Injury {
    /// Whether it is a wound, or a bruise that is worth a word.
    pub(crate) fn hurts(&self) -> bool {
        self.depth_mm > 0.0 || self.worst_hp() >= TRIFLE_HP
    }

    fn worst_hp(&self) -> f64 {
        self.damage.iter().map(|it| it.hp).fold(0.0, f64::max)
    }

    /// Such as `goes through the gambeson and 6 cm into the left arm`.
    fn fate(&self) -> String {
        let (zone, armor) = (words(&self.zone), self.armor.as_ref().map(words));
        let is_shield = self.zone == "shield";
        let depth = match self.depth_mm {
            ..10.0 => format!("{:.0} mm", self.depth_mm.ceil()),
            _ => format!("{:.0} cm", self.depth_mm / 10.0),
        };
        let bruise = match self.worst_hp() {
            ..TRIFLE_HP => "",
            HEAVY_HP.. => ", with crushing force",
            _ => ", and leaves a bruise",
        };
        match (self.outcome, armor) {
            (Outcome::Ricochet, Some(armor)) => format!("glances off the {armor}"),
            (Outcome::Ricochet, None) => format!("glances off the {zone}"),
            (Outcome::Penetrated, _) if self.depth_mm == 0.0 => format!("goes through the {zone}"),
            (Outcome::Penetrated, _) if self.severed && self.zone == "throat" => {
                "takes off the head".into()
            }
            (Outcome::Penetrated, _) if self.severed => format!("takes off the {zone}"),
            (Outcome::Penetrated, Some(armor)) if self.through => {
                format!("goes clean through {armor} and {zone}")
            }
            (Outcome::Penetrated, None) if self.through => {
                format!("goes clean through the bare {zone}")
            }
            (Outcome::Penetrated, Some(armor)) => {
                format!("goes through the {armor} and {depth} into the {zone}")
            }
            (Outcome::Penetrated, None) => format!("sinks {depth} into the bare {zone}"),
            _ if is_shield => "thuds into the shield".into(),
            (_, Some(armor)) => format!("stops on the {armor}, over the {zone}{bruise}"),
            (_, None) => format!("lands on the {zone}{bruise}"),
        }
    }
}

fn fates(wounds: &[Injury]) -> String {
    wounds.iter().map(Injury::fate).collect::<Vec<_>>().join(", then ")
}

/// The line of numbers under a hit that did harm.
fn toll(f: &mut fmt::Formatter<'_>, wounds: &[Injury]) -> fmt::Result {
    wounds.iter().filter(|it| it.worst_hp() >= TRIFLE_HP).try_for_each(|it| {
        let felt: Vec<Damage> = it.damage.iter().filter(|it| it.hp >= 0.5).cloned().collect();
        write!(f, "\n{:.0} J at {:.0}°: {}", it.energy_j, it.angle_deg, losses(&felt))?;
        // Harm ends with the first loss, if that is fatal.
        let is_fatal = matches!(&it.damage[..], [only] if only.hp_left == 0.0);
        match it.bleeds {
            _ if is_fatal => Ok(()),
            0 => Ok(()),
            GUSHING.. => write!(f, "; it bleeds badly"),
            _ => write!(f, "; it bleeds"),
        }
    })
}

impl Act {
    /// Whether the printed story has a line for it.
    pub(crate) fn is_told(&self) -> bool {
        match self {
            Self::StrayArrow { .. }
            | Self::Watched { open: false, answer: Counterstrike::Unread, .. } => false,
            Self::Strained { damage, .. } => damage.iter().any(|it| it.hp >= TRIFLE_HP),
            _ => true,
        }
    }

    /// Whether it follows from the event before it.
    pub(crate) fn is_consequence(&self) -> bool {
        matches!(
            self,
            Self::Knocked { .. } | Self::Strained { .. } | Self::Watched { .. } | Self::Lost { .. }
        )
    }

    fn tell_attack(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Attack {
            by,
            unit,
            weapon,
            stroke,
            blunt,
            counter,
            attack,
            defense,
            result,
            wounds,
        } = self
        else {
            return Ok(());
        };
        let (by, unit, weapon) = (by.title(), unit.title(), words(weapon));
        let verb = match (stroke, blunt) {
            _ if *counter => "strikes back",
            (Stroke::Cut, false) => "cuts",
            (Stroke::Cut, true) => "swings",
            (Stroke::Thrust, false) => "thrusts",
            (Stroke::Stab, false) => "stabs",
            (_, true) => "jabs",
        };
        write!(f, "{by} {verb} at {unit}")?;
        let dice =
            defense.map_or(String::new(), |(_, total)| format!(" ({total} against {attack})"));
        let way = defense.map(|(way, _)| {
            [["dodge", "dodges"], ["block", "blocks"], ["parry", "parries"]][way as usize]
        });
        match (result, way) {
            (Exchange::Short, _) => return write!(f, ", and falls short."),
            (Exchange::Defended, Some([_, holds])) => {
                write!(f, ", who {holds}{dice}.")?;
                let is_through = matches!(defense, Some((Defense::Block, _))) && wounds.len() > 1;
                if !is_through {
                    return Ok(());
                }
            }
            (Exchange::Opening, _) => write!(f, ", straight through the opening.")?,
            (_, Some([tries, _])) => match attack - defense.map_or(0.0, |(_, total)| total) {
                ..=1.0 => write!(f, ", and just slips past the {tries}{dice}.")?,
                ..=4.0 => write!(f, ", whose {tries} comes too late{dice}.")?,
                _ => write!(f, ", too fast for any {tries}{dice}.")?,
            },
            (_, None) => write!(f, ", who cannot defend.")?,
        }
        if !wounds.is_empty() {
            write!(f, "\nThe {weapon} {}.", fates(wounds))?;
        }
        toll(f, wounds)
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attack { .. } => self.tell_attack(f),
            Self::Arrow { by, unit, range_m, wounds, .. } => {
                let (by, unit) = (by.title(), unit.title());
                write!(f, "{by} hits {unit} at {range_m:.0} m: the arrow {}.", fates(wounds))?;
                toll(f, wounds)
            }
            Self::StrayArrow { by, .. } => write!(f, "{} misses.", by.title()),
            Self::Knocked { unit, knock: Knock::Falls } => {
                write!(f, "{} is knocked down.", unit.title())
            }
            Self::Knocked { unit, .. } => write!(f, "{} staggers.", unit.title()),
            Self::Strained { unit, damage, .. } => {
                write!(f, "The shock jars {}'s hands: {}.", unit.title(), losses(damage))
            }
            Self::Watched { unit, enemy, open, answer } => {
                let (unit, enemy) = (unit.title(), enemy.title());
                match (open, answer) {
                    (false, Counterstrike::Unread) => write!(f, "{unit} cannot read {enemy}."),
                    (false, _) => write!(f, "{unit} sees no opening yet."),
                    (true, Counterstrike::Unread) => {
                        write!(f, "{enemy}'s guard drops, but {unit} does not see it.")
                    }
                    (true, Counterstrike::Hesitated) => {
                        write!(f, "{enemy}'s guard drops. {unit} sees it, and hesitates.")
                    }
                    (true, Counterstrike::Seized) => {
                        write!(f, "{enemy}'s guard drops. {unit} has been waiting for this.")
                    }
                }
            }
            Self::LostPatience { unit } => write!(f, "{} can wait no longer.", unit.title()),
            Self::Decided { unit, morals, team, reason } => {
                write!(f, "{} ({morals}) {reason}", unit.title())?;
                match team {
                    Some(team) => write!(f, ", and joins the {}.", words(team)),
                    None => write!(f, ", and stands by."),
                }
            }
            Self::Lost { unit, component, kit, disarms } => {
                let (unit, component) = (unit.title(), words(component));
                match (kit, disarms) {
                    (true, _) => write!(f, "{unit}'s {component} breaks."),
                    (false, true) => {
                        write!(f, "{unit} loses the use of the {component}, and drops the weapon.")
                    }
                    (false, false) => write!(f, "{unit} loses the use of the {component}."),
                }
            }
            Self::Slowed { unit, swing, pace } => {
                let [swing, pace] = [swing, pace].map(|share| 100.0 * share);
                write!(
                    f,
                    "{} weakens: swings at {swing:.0}% and moves at {pace:.0}% of full speed.",
                    unit.title()
                )
            }
            Self::Fell { unit, cause, is_core: false, .. } => {
                write!(f, "{} falls, struck in the {}.", unit.title(), words(cause))
            }
            Self::Fell { unit, bled_hp: HEAVY_HP.., .. } => {
                write!(f, "{} collapses from loss of blood.", unit.title())
            }
            Self::Fell { unit, .. } => {
                write!(f, "{} collapses, and does not get up.", unit.title())
            }
        }
    }
}
