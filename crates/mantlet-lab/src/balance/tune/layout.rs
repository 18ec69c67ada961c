//! The words, table and chart of a [`Tuned`].

use mantlet_store::Cell;

use super::{Trial, Tuned, Tuning};
use crate::{
    balance::{
        Page, Report,
        page::{Block, cells, header, setup},
        statistics::percent,
        sweep::rate_series,
    },
    chart::{Axis, Chart, Lines, Panel, Series},
    text::tidy_percent,
};

impl Tuned {
    /// The search's trials by rising value.
    fn sorted(&self) -> Vec<&Trial> {
        let mut trials: Vec<&Trial> = self.trials.iter().collect();
        trials.sort_by(|a, b| a.number.total_cmp(&b.number));
        trials
    }

    fn findings(&self) -> Vec<String> {
        let Self { key, team, .. } = self;
        let (target, trials) = (tidy_percent(self.target), self.sorted());
        let miss = |it: &Trial| (it.win_rate.value - self.target).abs();
        let nearest = trials.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let nearest = nearest.map(|it| format!("The nearest was {} at {}.", it.win_rate, it.value));
        let fresh = self.confirmation.as_ref().map(|it| {
            format!(
                "At {}, {team} won {} of {} fights on fresh seeds.",
                it.value, it.win_rate, it.runs
            )
        });
        let lines = match self.outcome {
            Tuning::Met => {
                let value = self.value.as_deref().unwrap_or_default();
                [Some(format!("Set {key} to {value} for {team} to win {target}.")), fresh]
            }
            Tuning::OutOfReach => {
                let [low, high] =
                    [trials.first(), trials.last()].map(|it| it.map_or("", |it| &it.value));
                let line = format!("{target} cannot be reached by {key} from {low} to {high}.");
                [Some(line + " Try another value, or a wider range."), nearest]
            }
            Tuning::Unconfirmed => {
                let line = format!("No value was confirmed: the win rate may jump past {target}.");
                [Some(line), fresh]
            }
            Tuning::Cancelled => {
                [Some("This was stopped early, and no value is confirmed.".into()), nearest]
            }
        };
        let written = self.written.as_ref().map(|file| format!("Wrote it to {}.", file.display()));
        let is_off = |it: &Trial| self.outcome == Tuning::Met && !it.win_rate.covers(self.target);
        let off = self.confirmation.as_ref().filter(|it| is_off(it));
        let off = off
            .map(|_| "That is a little off the target; a smaller error would come closer.".into());
        lines.into_iter().chain([off, written]).flatten().collect()
    }

    fn chart(&self) -> Chart {
        let trials = self.sorted();
        let rates =
            rate_series("the search".into(), trials.iter().map(|it| (it.number, it.win_rate)));
        let ends = trials.first().into_iter().chain(trials.last());
        let target =
            Series::new("target", ends.map(|it| (it.number, 100.0 * self.target))).dashed();
        let fresh = self.confirmation.iter().map(|it| (it.number, 100.0 * it.win_rate.value));
        let fresh = self.confirmation.as_ref().map(|_| Series::new("on fresh seeds", fresh));
        let series = [rates, target].into_iter().chain(fresh).collect();
        let panel = Panel::new(Axis::new("Win rate", "%"), series);
        let mut lines = Lines::new(Axis::new(&self.key, &self.unit), vec![panel]);
        lines.marks.extend(self.current.map(|now| (now, "before".into())));
        lines.marks.extend(self.confirmation.iter().map(|it| (it.number, it.value.clone())));
        Chart::lines(format!("How often {} wins", self.team), lines).with_subtitle(
            "The band is the 95% interval. Values far from the target get few fights.",
        )
    }
}

impl Report for Tuned {
    fn page(&self) -> Page {
        let row = |it: &Trial| {
            vec![
                it.value.clone(),
                it.runs.to_string(),
                percent(it.win_rate.value),
                it.win_rate.interval(),
            ]
        };
        let header = ["value", "fights", "win rate", "95% interval"];
        let table = Block::table("The search", &header, 1, self.sorted().into_iter().map(row));
        Page {
            title: format!("Tuning of {}", self.key),
            setup: setup(
                format!("{} fights in {}", self.runs, self.scenario),
                self.seed,
                &self.settings,
            ),
            findings: self.findings(),
            blocks: vec![Block::Chart(self.chart()), table],
            method: "A draw is shared between the teams. The search stops a value's fights once it \
                     is plainly off, so only the interval on fresh seeds is exact.",
        }
    }

    fn rows(&self) -> Vec<Vec<Cell>> {
        let search = self.trials.iter().map(|it| ("search", it));
        let all = search.chain(self.confirmation.iter().map(|it| ("confirmation", it)));
        let row = |(stage, it): (&str, &Trial)| {
            [[stage.into(), it.number.into(), (it.runs as f64).into()], cells(it.win_rate)].concat()
        };
        let value = Axis::new(&self.key, &self.unit).to_string();
        let header = header(&["stage", &value, "runs", "win_rate", "low", "high"]);
        [header].into_iter().chain(all.map(row)).collect()
    }
}
