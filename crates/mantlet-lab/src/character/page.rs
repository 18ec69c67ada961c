//! A character's sheet as one printable page. It needs no script, font or network.

use mantlet::{
    Name,
    character::{Autonomy, Center, Judgment, Morals, Trait},
    stats::Explanation,
};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::profile::{AttributeLine, Gift, Profile, SkillLine};

/// At full size, the page has room for this many lines of abilities and traits.
const ROOM_LINES: f64 = 23.0;
/// The height of everything else, in such lines.
const FIXED_LINES: f64 = 44.0;
/// Past this, small print is worse than a second page.
const SMALLEST_SCALE: f64 = 0.66;

impl Profile {
    /// The sheet as an HTML file, which fits one page of A4 or Letter.
    pub fn html(&self) -> String {
        let (scale, gifts_aside) = self.layout();
        let page = html! {
            (DOCTYPE)
            html lang="en" style={ "--scale: " (format!("{scale:.2}")) } {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.name) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main {
                        header {
                            div {
                                h1 { (self.name) }
                                p.story { (self.description) }
                            }
                            (morals_grid(self.morals))
                        }
                        div.thirds {
                            @for group in self.attributes.chunk_by(|a, b| a.group == b.group) {
                                section {
                                    h2 { (group[0].group.title()) }
                                    @for line in group { (attribute(line)) }
                                }
                            }
                        }
                        (self.skills_section())
                        div.rest {
                            div {
                                (self.abilities_section())
                                @if !gifts_aside { (self.gifts_section()) }
                            }
                            div {
                                (self.fight_section())
                                (self.checks_section())
                                @if gifts_aside { (self.gifts_section()) }
                            }
                        }
                        footer {
                            "A check is 1d" (self.check_die) " plus its bonus, and must reach " (self.difficulty)
                            " or the difficulty named. 2 → 5 is before and after effects. 40% is the way to a skill's next level."
                        }
                    }
                }
            }
        };
        page.into_string()
    }

    /// How much the type shrinks so that all fits, and whether the talents and traits go in the
    /// narrow column. They go where they make the page shorter.
    fn layout(&self) -> (f64, bool) {
        let lines = |text: &str, width: usize| text.chars().count().div_ceil(width);
        let gifts = |width: usize| {
            let of_trait =
                |it: &Gift<Trait>| 2 + lines(&it.description, width) + lines(&it.summary, width);
            2 * self.talents.len() + self.traits.iter().map(of_trait).sum::<usize>()
        };
        let (wide, narrow) =
            (self.abilities().count(), 5 + self.combat.len() + self.checks.len() / 2);
        let (below, aside) = (narrow.max(wide + gifts(90)), wide.max(narrow + gifts(45)));
        let header =
            lines(&self.description, 70).saturating_sub(2) + 2 * (self.name.chars().count() / 30);
        let more_rows = self.skills.len().saturating_sub(27).div_ceil(3)
            + self.attributes.len().saturating_sub(13) * 2;
        let needed = (below.min(aside) + header + more_rows) as f64;
        (
            ((FIXED_LINES + ROOM_LINES) / (FIXED_LINES + needed)).clamp(SMALLEST_SCALE, 1.0),
            aside < below,
        )
    }

    fn skills_section(&self) -> Markup {
        html! {
            section {
                h2 { "Skills" }
                div.thirds {
                    @for column in self.skills.chunks(self.skills.len().div_ceil(3).max(1)) {
                        table.skills {
                            tr { th {} th {} th scope="col" { "Level" } th scope="col" { "Check" } }
                            @for line in column { (skill(line)) }
                        }
                    }
                }
            }
        }
    }

    fn abilities_section(&self) -> Markup {
        html! {
            section {
                h2 { "Abilities" }
                table.abilities {
                    @for (line, ability) in self.abilities() {
                        tr {
                            th scope="row" { (ability.name) }
                            td { (signs(&ability.summary)) }
                            td.source { (line.name.title()) " " (ability.level) }
                        }
                    }
                }
                @if self.abilities().next().is_none() { p.story { "None yet: they come as attributes rise." } }
            }
        }
    }

    fn gifts_section(&self) -> Markup {
        html! {
            section {
                h2 { "Talents and traits" }
                @for talent in &self.talents {
                    article {
                        h3 { (talent.name.title()) span.source { "Talent" } }
                        p { (signs(&talent.summary)) }
                    }
                }
                @for special in &self.traits {
                    article {
                        h3 { (special.name) span.source { (special.category) } }
                        p.story { (special.description) }
                        p { (signs(&special.summary)) }
                    }
                }
            }
        }
    }

    fn fight_section(&self) -> Markup {
        html! {
            section {
                h2 { "In a fight" }
                dl { @for [label, value] in &self.in_a_fight { div { dt { (label) } dd { (value) } } } }
            }
        }
    }

    fn checks_section(&self) -> Markup {
        html! {
            section {
                h2 { "Other checks" }
                dl.pairs {
                    @for check in &self.checks {
                        div { dt { (check.name.title()) } dd { (signs(&format!("{:+}", check.bonus))) } }
                    }
                }
            }
        }
    }
}

fn attribute(line: &AttributeLine) -> Markup {
    html! {
        div.attribute {
            span.value { (value(&line.value)) }
            span.label {
                (line.name.title())
                @if let Some(formula) = &line.formula { small { (formula) } }
            }
            span.pips {
                @for ability in &line.abilities {
                    span.granted[ability.granted] title=(ability.name) { (ability.level) }
                }
            }
        }
    }
}

fn skill(line: &SkillLine) -> Markup {
    html! {
        tr.blank[line.is_blank()] {
            th scope="row" { (line.name.title()) }
            td.source {
                @if line.value.base > 0.0 { (line.rank.title()) }
                @if line.progress > 0.0 { " " ((100.0 * line.progress) as u32) "%" }
            }
            td.level { (value(&line.value)) }
            td { (signs(&format!("{:+}", line.check_bonus))) }
        }
    }
}

/// The value, after its base in small type if they differ.
fn value(explanation: &Explanation) -> Markup {
    html! {
        span title=(explanation) {
            @if explanation.base != explanation.value { small { (signs(&explanation.base.to_string())) } }
            (signs(&explanation.value.to_string()))
        }
    }
}

fn morals_grid(morals: Morals) -> Markup {
    let label = |name: &str| Name::new(name).title();
    html! {
        table.morals aria-label={ "Morals: " (morals) } {
            tr {
                th.corner { "Morals" }
                @for column in Judgment::ALL { th scope="col" { (label(column.name()).replace(' ', "-")) } }
            }
            @for row in Autonomy::ALL {
                tr {
                    th scope="row" { (label(row.name())) }
                    @for column in Judgment::ALL {
                        @let is_theirs = morals.axes() == (row, column);
                        td.theirs[is_theirs] {
                            @if is_theirs { (morals.center().map(Center::name).map_or("●".into(), label)) }
                        }
                    }
                }
            }
        }
    }
}

/// With true minus signs.
fn signs(text: &str) -> String {
    text.replace('-', "−")
}
