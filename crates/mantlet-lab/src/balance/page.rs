//! One layout for all reports, as text for a terminal and as a web page that needs no other file.

use std::{fmt, path::Path};

use mantlet_pack::Fault;
use mantlet_store::{Cell, SheetFormat};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use super::Rate;
use crate::{chart::Chart, text};

/// A report of the balance lab.
pub trait Report: Serialize {
    /// Its words, tables and charts.
    fn page(&self) -> Page;

    /// Its numbers as one table, the header first.
    fn rows(&self) -> Vec<Vec<Cell>>;

    /// The bytes of its file.
    fn render(&self, format: ReportFormat) -> Result<Vec<u8>, Fault> {
        match format {
            ReportFormat::Html => Ok(self.page().html()?.into_bytes()),
            ReportFormat::Sheet(format) => format.write(&self.rows()),
            ReportFormat::Json => serde_json::to_string_pretty(self)
                .map(|json| (json + "\n").into_bytes())
                .map_err(|error| Fault::new(error.to_string())),
        }
    }
}

/// A kind of report file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportFormat {
    /// One page, with its charts in it.
    Html,
    /// Every figure.
    Json,
    /// One table.
    Sheet(SheetFormat),
}

impl ReportFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self, Fault> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("json") => Ok(Self::Json),
            _ => SheetFormat::of(path).map(Self::Sheet).map_err(|_| {
                Fault::new(format!("`{}` does not name a kind of report", path.display()))
                    .fix("end the name with .html, .json, .csv or .xlsx")
            }),
        }
    }
}

/// A report laid out. Its text and its JSON are without its charts' drawings.
#[derive(Serialize)]
pub struct Page {
    pub(super) title: String,
    /// What was played.
    pub(super) setup: String,
    /// The answer, a sentence at a time.
    pub(super) findings: Vec<String>,
    pub(super) blocks: Vec<Block>,
    /// How to read it. Only the web page has this.
    pub(super) method: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    #[serde(serialize_with = "title_of")]
    Chart(Chart),
    /// The first `names` columns hold words, and the rest numbers.
    Table { title: String, header: Vec<String>, names: usize, rows: Vec<Vec<String>> },
    /// Win rates, each colored by how far it is from even.
    Heat { title: String, columns: Vec<String>, rows: Vec<(String, Vec<Option<Rate>>)> },
}

impl Block {
    pub fn table(
        title: &str,
        header: &[&str],
        names: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.iter().map(|&it| it.into()).collect();
        Self::Table { title: title.into(), header, names, rows: rows.into_iter().collect() }
    }

    fn html(&self) -> Result<Markup, Fault> {
        Ok(match self {
            Self::Chart(chart) => {
                // The chart escapes its own text.
                html! { figure role="img" aria-label=(chart.title) { (PreEscaped(chart.svg()?)) } }
            }
            Self::Table { rows, .. } if rows.is_empty() => html! {},
            Self::Table { title, header, names, rows } => html! {
                section {
                    h2 { (title) }
                    div.scroll { table {
                        thead { tr { @for (at, cell) in header.iter().enumerate() {
                            th.number[at >= *names] scope="col" { (cell) }
                        } } }
                        tbody { @for row in rows { tr { @for (at, cell) in row.iter().enumerate() {
                            @if header[at] == "command" { td { code { (cell) } } }
                            @else { td.number[at >= *names] { (cell) } }
                        } } } }
                    } }
                }
            },
            Self::Heat { title, columns, rows } => html! {
                section {
                    h2 { (title) }
                    div.scroll { table.heat.dense[columns.len() > 7] {
                        thead { tr { td {} @for name in columns { th scope="col" { span { (name) } } } } }
                        tbody { @for (name, rates) in rows { tr {
                            th scope="row" { (name) }
                            @for rate in rates { (heat_cell(*rate)) }
                        } } }
                    } }
                    p.note { "Blue is above 50% and orange below. A gray cell cannot be told from 50% with this many fights." }
                }
            },
        })
    }
}

fn title_of<S: serde::Serializer>(chart: &Chart, serializer: S) -> Result<S::Ok, S::Error> {
    chart.title.serialize(serializer)
}

fn heat_cell(rate: Option<Rate>) -> Markup {
    let Some(rate) = rate else { return html! { td.none {} } };
    let strength = 2.0 * (rate.value - 0.5).abs();
    let color = if rate.value > 0.5 { "0 114 178" } else { "213 94 0" };
    let shade = format!("background: rgb({color} / {:.2})", 0.12 + 0.88 * strength);
    html! {
        td.strong[strength > 0.72] style=[(!rate.covers(0.5)).then_some(shade)] title=(rate) {
            b { (text::percent(rate.value, 0)) }
            small { (format!("{:.0}–{:.0}", 100.0 * rate.low, 100.0 * rate.high)) }
        }
    }
}

impl Page {
    /// Its charts, from the top.
    pub(crate) fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks
            .iter()
            .filter_map(|it| if let Block::Chart(chart) = it { Some(chart) } else { None })
    }

    /// The web page.
    pub(crate) fn html(&self) -> Result<String, Fault> {
        let blocks = self.blocks.iter().map(Block::html).collect::<Result<Vec<_>, _>>()?;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body { main {
                    header {
                        h1 { (self.title) }
                        p.note { (self.setup) }
                        ul { @for finding in &self.findings { li { (finding) } } }
                    }
                    @for block in blocks { (block) }
                    footer.note { p { (self.method) } p { "Mantlet " (env!("CARGO_PKG_VERSION")) } }
                } }
            }
        };
        Ok(page.into_string())
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}\n", text::printable(&self.title), text::printable(&self.setup))?;
        self.findings.iter().try_for_each(|line| writeln!(f, "{}", text::printable(line)))?;
        for block in &self.blocks {
            let (title, rows): (_, Vec<Vec<String>>) = match block {
                Block::Table { title, header, rows, .. } if !rows.is_empty() => {
                    (title, [header].into_iter().chain(rows).cloned().collect())
                }
                Block::Heat { title, columns, rows } => {
                    let cell = |rate: &Option<Rate>| {
                        rate.map_or("-".into(), |it| text::percent(it.value, 0))
                    };
                    let row = |(name, rates): &(String, Vec<_>)| {
                        [name.clone()].into_iter().chain(rates.iter().map(cell)).collect()
                    };
                    let header = [&[String::new()], &columns[..]].concat();
                    (title, [header].into_iter().chain(rows.iter().map(row)).collect())
                }
                _ => continue,
            };
            write!(f, "\n{}\n{}", text::printable(title), text::columns(&[], rows))?;
        }
        Ok(())
    }
}

/// A line on what was played, with the overrides that were in force.
pub fn setup(played: String, seed: u64, settings: &[String]) -> String {
    let with =
        if settings.is_empty() { String::new() } else { format!(", with {}", settings.join(", ")) };
    format!("{played}, seed {seed}{with}.")
}

/// The overrides of a pack, as they were typed.
pub fn settings_of(pack: &mantlet_pack::Pack) -> Vec<String> {
    pack.settings().iter().map(ToString::to_string).collect()
}

pub fn header(names: &[&str]) -> Vec<Cell> {
    names.iter().map(|&name| name.into()).collect()
}

pub fn cells(rate: Rate) -> [Cell; 3] {
    [rate.value, rate.low, rate.high].map(Cell::from)
}

/// What a report that was cancelled says first.
pub fn stopped_early(cancelled: bool) -> Option<String> {
    cancelled.then(|| "This was stopped early, and shows what was finished.".into())
}
