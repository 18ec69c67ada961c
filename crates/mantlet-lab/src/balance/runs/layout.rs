//! The words, tables and charts of a [`Balanced`].

use mantlet::Name;
use mantlet_store::Cell;

use super::{Balanced, ComponentRow, Telling, WeaponRow, ZoneRow};
use crate::{
    balance::{
        Page, Rate, Report, Spread,
        page::{Block, cells, header, setup, stopped_early},
        statistics::percent,
    },
    chart::{Axis, Bar, BarSeries, Bars, Chart, Hue, Lines, Panel, Series},
    text,
};

/// A chart of damage shows this many zones or components.
const MOST_BARS: usize = 8;

impl Report for Balanced {
    fn page(&self) -> Page {
        let fights = text::counted(self.runs as usize, "fight");
        let zones = self.zones.iter().map(|it| (&it.team, &it.name, it.damage_hp));
        let components = self.components.iter().map(|it| (&it.team, &it.name, it.damage_hp));
        let blocks = [
            Some(self.result_chart()),
            self.time_chart(),
            Some(self.time_table()),
            Some(self.fight_table()),
            Some(self.weapon_table()),
            Some(self.hazard_table()),
            self.damage_chart("Damage taken, by zone", zones),
            Some(self.zone_table()),
            self.damage_chart("Damage taken, by component", components),
            Some(self.component_table()),
        ];
        Page {
            title: format!("Balance of {}", self.scenario),
            setup: setup(fights, self.seed, &self.settings),
            findings: stopped_early(self.cancelled).into_iter().chain(self.findings()).collect(),
            blocks: blocks.into_iter().flatten().collect(),
            method: "Intervals are Wilson's, at 95%. Time to kill runs from a unit's first harm by a \
                     weapon to its end. Counts and damage are means for one fight; damage is summed \
                     over all components.",
        }
    }

    fn rows(&self) -> Vec<Vec<Cell>> {
        let mut rows = vec![header(&["measure", "team", "name", "value", "low", "high"])];
        let row = |words: [&str; 3], numbers: [Cell; 3]| [words.map(Cell::from), numbers].concat();
        rows.extend(
            self.teams.iter().map(|it| row(["win_rate", it, ""], cells(self.win_rate[it]))),
        );
        rows.push(row(["draw_rate", "", ""], cells(self.draw_rate)));
        let mut add = |words: [&str; 3], value: Option<f64>| {
            rows.extend(value.map(|value| row(words, [value.into(), "".into(), "".into()])));
        };
        add(["runs", "", ""], Some(self.runs as f64));
        add(["bounce_rate", "", ""], self.bounce_rate);
        for (measure, spread) in
            [("duration_s", &self.duration_s), ("time_to_kill_s", &self.time_to_kill_s)]
        {
            for (name, value) in
                spread.iter().flat_map(|it| QUANTILES.into_iter().zip(quantiles(it)))
            {
                add([measure, "", name], Some(value));
            }
        }
        let weapons = self.weapons.iter().map(|it| ("weapon", &it.struck, Some(it.shots)));
        for (of, it, shots) in weapons.chain(self.zones.iter().map(|it| ("zone", it, None))) {
            let values =
                [shots, Some(it.hits), it.penetration_rate, it.bounce_rate, Some(it.damage_hp)];
            for (measure, value) in
                ["shots", "hits", "penetration_rate", "bounce_rate", "damage_hp"].iter().zip(values)
            {
                add([&format!("{of}_{measure}"), &it.team, &it.name], value);
            }
        }
        for WeaponRow { struck: it, .. } in &self.hazards {
            add(["hazard_damage_hp", &it.team, &it.name], Some(it.damage_hp));
        }
        for it in &self.components {
            for (measure, value) in
                [("damage_hp", it.damage_hp), ("breaks", it.breaks), ("kills", it.kills)]
            {
                add([&format!("component_{measure}"), &it.team, &it.name], Some(value));
            }
        }
        self.fights.iter().for_each(|it| add(["seed", "", it.kind], Some(it.seed as f64)));
        rows
    }
}

const QUANTILES: [&str; 8] = ["mean", "min", "5%", "25%", "median", "75%", "95%", "max"];

fn quantiles(it: &Spread) -> [f64; 8] {
    [it.mean, it.min, it.p5, it.p25, it.median, it.p75, it.p95, it.max]
}

impl Balanced {
    fn findings(&self) -> Vec<String> {
        let wins = self.teams.iter().map(|team| format!("{team} wins {}.", self.win_rate[team]));
        let draws = (self.draw_rate.value > 0.0).then(|| {
            format!("No one wins {}; {} reached the time limit.", self.draw_rate, self.out_of_time)
        });
        let bounces = self.bounce_rate.map(|rate| format!("{} of hits bounce off.", percent(rate)));
        wins.chain(draws).chain(bounces).collect()
    }

    fn result_chart(&self) -> Block {
        let bar = |it: Rate, hue| Bar { hue, ..Bar::of_share(it.value, it.low, it.high) };
        let teams = self.teams.iter().zip(Hue::of_teams(&self.teams));
        let wins = teams.map(|(team, hue)| (team.to_string(), bar(self.win_rate[team], hue)));
        let draws = ("no one".into(), bar(self.draw_rate, Hue::NEUTRAL));
        let bars = Bars::named(Axis::new("Share of fights", "%"), wins.chain([draws]));
        Block::Chart(Chart::bars("Who wins", bars).with_subtitle("With 95% intervals"))
    }

    fn times(&self) -> impl Iterator<Item = (&'static str, &Spread)> {
        let both = [("time to kill", &self.time_to_kill_s), ("whole fight", &self.duration_s)];
        both.into_iter().filter_map(|(name, spread)| Some((name, spread.as_ref()?)))
    }

    fn time_chart(&self) -> Option<Block> {
        let panel = |(name, spread): (&str, &Spread)| {
            let steps = spread.histogram.iter().flat_map(|bin| {
                let share = 100.0 * bin.count as f64 / spread.count as f64;
                [(bin.from_s, share), (bin.to_s, share)]
            });
            let area = steps.clone().map(|(x, y)| (x, 0.0, y));
            Panel::new(Axis::new("Share", "%"), vec![Series::new(name, steps).with_band(area)])
        };
        let panels: Vec<Panel> = self.times().map(panel).collect();
        let lines = (!panels.is_empty()).then(|| Lines::new(Axis::new("Time", "s"), panels))?;
        Some(Block::Chart(Chart::lines("How long it takes", lines)))
    }

    fn time_table(&self) -> Block {
        let row = |(name, spread): (&str, &Spread)| {
            [name.into()]
                .into_iter()
                .chain(quantiles(spread).map(|it| format!("{it:.1}")))
                .collect()
        };
        Block::table("Seconds", &[&[""], &QUANTILES[..]].concat(), 1, self.times().map(row))
    }

    fn weapon_table(&self) -> Block {
        let row = |it: &WeaponRow| {
            let mut row = struck(&it.struck);
            row.insert(2, format!("{:.1}", it.shots));
            row
        };
        let header = ["team", "weapon", "shots", "hits", "through", "bounced", "HP dealt"];
        Block::table("Weapons, in a mean fight", &header, 2, self.weapons.iter().map(row))
    }

    fn hazard_table(&self) -> Block {
        let row = |WeaponRow { struck: it, .. }: &WeaponRow| {
            vec![it.team.to_string(), it.name.to_string(), format!("{:.1}", it.damage_hp)]
        };
        Block::table("Other harm", &["team", "cause", "HP taken"], 2, self.hazards.iter().map(row))
    }

    fn zone_table(&self) -> Block {
        let header = ["team", "zone", "hits", "through", "bounced", "HP taken"];
        Block::table("Zones", &header, 2, self.zones.iter().map(struck))
    }

    fn component_table(&self) -> Block {
        let row = |ComponentRow { team, name, damage_hp, breaks, kills }: &ComponentRow| {
            let numbers =
                [format!("{breaks:.2}"), format!("{kills:.2}"), format!("{damage_hp:.0}")];
            [&[team.to_string(), name.to_string()], &numbers[..]].concat()
        };
        let header = ["team", "component", "broken", "fatal", "HP taken"];
        Block::table("Components", &header, 2, self.components.iter().map(row))
    }

    fn fight_table(&self) -> Block {
        let row = |it: &Telling| {
            let result = it.winner.as_ref().map_or("a draw".into(), |team| {
                format!("{team}, {} left", text::percent(it.health_left, 0))
            });
            vec![it.kind.into(), result, format!("{:.1} s", it.duration_s), it.command.clone()]
        };
        let header = ["fight", "winner", "length", "command"];
        Block::table("Fights to watch", &header, 4, self.fights.iter().map(row))
    }

    /// The names that took the most, with a bar for each team.
    fn damage_chart<'a>(
        &self,
        title: &str,
        taken: impl Iterator<Item = (&'a Name, &'a Name, f64)> + Clone,
    ) -> Option<Block> {
        let mut totals = std::collections::BTreeMap::<&Name, f64>::new();
        taken.clone().for_each(|(_, name, hp)| *totals.entry(name).or_default() += hp);
        let mut names: Vec<_> = totals.into_iter().filter(|(_, hp)| *hp > 0.0).collect();
        names.sort_by(|a, b| b.1.total_cmp(&a.1));
        names.truncate(MOST_BARS);
        let series = |(team, hue): (&Name, Hue)| {
            let hp =
                |name| taken.clone().find(|it| (it.0, it.1) == (team, name)).map_or(0.0, |it| it.2);
            let bars =
                names.iter().map(|&(name, _)| Bar { hue, ..hp(name).round().into() }).collect();
            BarSeries { name: team.to_string(), bars }
        };
        let bars = Bars {
            axis: Axis::new("In a mean fight", "HP"),
            categories: names.iter().map(|(name, _)| name.to_string()).collect(),
            series: self.teams.iter().zip(Hue::of_teams(&self.teams)).map(series).collect(),
        };
        let fits = !names.is_empty() && self.teams.len() <= MOST_BARS;
        fits.then(|| Block::Chart(Chart::bars(title, bars)))
    }
}

fn struck(it: &ZoneRow) -> Vec<String> {
    let [through, bounced] =
        [it.penetration_rate, it.bounce_rate].map(|it| it.map_or("-".into(), percent));
    let (hits, hp) = (format!("{:.2}", it.hits), format!("{:.0}", it.damage_hp));
    vec![it.team.to_string(), it.name.to_string(), hits, through, bounced, hp]
}
