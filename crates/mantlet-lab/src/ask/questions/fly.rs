use std::{path::PathBuf, sync::Arc};

use mantlet::{DVec3, motion::Helm};
use mantlet_pack::{
    Fault,
    measure::{Duration, Speed},
};

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::output::save_chart,
    fly::{Action, Cue, Fly},
};

const HELP: &str = "\
Events:
  throttle=N, rudder=N, lift=N   Move a lever
  tool=NAME, tool=none           Change the helm tool
  stamina=on, stamina=off
  COMPONENT=50% [over 10s]       Set HP, at once or gradually
  push=480kNs [at 15m]           A blow to the right, that far ahead of the middle

Examples:
  mantlet fly goldfish --hp engines=50% --tool kerosene
  mantlet fly goldfish --for 90s --at \"20s: engines=30% over 15s\" -o engines.svg
  mantlet fly goldfish squid galleon -o race.png";

/// Fly airships from rest: how fast they go, turn and stop, whole or damaged
#[derive(clap::Args)]
#[command(after_help = HELP, allow_negative_numbers = true)]
pub struct Args {
    /// An airship, or several to compare; `mantlet list airships` names them
    #[arg(required = true, value_name = "SHIP")]
    ships: Vec<String>,
    /// How long to fly
    #[arg(long = "for", value_name = "TIME", default_value = "30s")]
    duration: Duration,
    /// The time between samples
    #[arg(long, value_name = "TIME", default_value = "0.1s")]
    tick: Duration,
    /// From -1, full astern, to 1
    #[arg(long, value_name = "N", default_value_t = 1.0)]
    throttle: f64,
    /// From -1, full descent, to 1
    #[arg(long, value_name = "N", default_value_t = 0.0)]
    lift: f64,
    /// From -1, hard left, to 1
    #[arg(long, value_name = "N", default_value_t = 0.0)]
    rudder: f64,
    /// Start damaged, such as engines=50%, left-engine=0% or balloon=0%
    #[arg(long, value_name = "COMPONENT=SHARE", value_parser = damage)]
    hp: Vec<Action>,
    /// Use a helm tool from the start; `mantlet list tools` names them
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// Use the pilot's stamina from the start, until it runs out
    #[arg(long)]
    stamina: bool,
    /// Something that happens on the way; see Events below
    #[arg(long = "at", value_name = "TIME: EVENT")]
    timeline: Vec<Cue>,
    /// The air's velocity to the left, up and forward, such as 0m/s,0m/s,-10m/s for a headwind
    #[arg(long, value_name = "X,Y,Z", value_parser = velocity, allow_hyphen_values = true)]
    wind: Option<DVec3>,
    /// Let the engineers make repairs
    #[arg(long)]
    repairs: bool,
    /// Roll the chances of what a broken component may start, such as a fire
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also draw a chart, as SVG or PNG
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let tool = self.tool.map(|name| Action::Tool(Some(name.into())));
        let stamina = self.stamina.then_some(Action::Stamina(true));
        let fly = Fly {
            ships: self.ships,
            duration_s: self.duration.0,
            tick_s: self.tick.0,
            helm: Helm { throttle: self.throttle, rudder: self.rudder, lift: self.lift },
            setup: self.hp.into_iter().chain(tool).chain(stamina).collect(),
            timeline: self.timeline,
            wind_m_s: self.wind,
            repairs: self.repairs,
            seed: self.seed,
        };
        save_chart(self.output.as_deref(), || {
            let flown = Arc::new(fly.answer(&*at.pack()?)?);
            Ok(Answer::shared(&flown).with_charts(move || Ok(vec![fly.chart(&flown)])))
        })
    }
}

fn damage(text: &str) -> Result<Action, Fault> {
    match text.parse()? {
        action @ Action::Hp { .. } => Ok(action),
        _ => Err(Fault::new("this names no component").fix("write it as `engines=50%`")),
    }
}

fn velocity(text: &str) -> Result<DVec3, Fault> {
    let speed = |part: &str| {
        part.parse().map(|Speed(speed)| speed).map_err(|it| Fault::new(it.to_string()))
    };
    let speeds = text.split(',').map(speed).collect::<Result<Vec<_>, _>>()?;
    let three = <[f64; 3]>::try_from(speeds)
        .map_err(|_| Fault::new("give three speeds, with commas between"))?;
    Ok(three.into())
}
