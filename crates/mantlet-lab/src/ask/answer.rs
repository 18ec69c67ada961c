//! What any question gives back.

use std::{
    fmt::Display,
    io::{self, Write},
    ops::Range,
    sync::Arc,
};

use mantlet_pack::Fault;
use serde::Serialize;
use serde_json::Value as Json;

use super::relay;
use crate::{
    Error,
    balance::Page,
    chart::{Chart, Lines, Plot},
    picture::Picture,
};

/// Made only if it is asked for.
type Later<T> = Box<dyn Fn() -> T + Send + Sync>;
/// Writes JSON if its flag is set, and else text.
type Printer = Box<dyn Fn(&mut dyn Write, bool) -> io::Result<()> + Send + Sync>;

/// A report in each of the forms that it has.
pub struct Answer {
    /// Whether all is well.
    pub ending: Ending,
    print: Printer,
    /// Whether it is any number of reports, one a line.
    is_list: bool,
    picture: Option<Later<Picture>>,
    charts: Option<Later<Result<Vec<Chart>, Fault>>>,
    html: Option<Later<Result<String, Fault>>>,
    layout: Option<Later<Page>>,
}

/// How a question that has a report ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// As asked.
    Done,
    /// The report shows that something expected does not hold.
    Unmet,
    /// Its job was cancelled, and the report is of what was finished.
    Cancelled,
    /// The report lists these mistakes in the packs, or could not be saved.
    Failed(Error),
}

impl Answer {
    /// Prints it as the command line does. JSON is one report a line.
    pub fn write(&self, out: &mut dyn Write, as_json: bool) -> io::Result<()> {
        (self.print)(out, as_json)
    }

    /// The report for people.
    pub fn text(&self) -> String {
        self.printed(false)
    }

    /// The report as JSON text. The shots of a sheet are an array.
    pub fn json_text(&self) -> String {
        let lines = self.printed(true);
        if self.is_list { format!("[{}]", lines.trim_end().replace('\n', ",")) } else { lines }
    }

    /// The same, parsed.
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.json_text()).expect("a report is JSON")
    }

    /// The picture of a map or a shot.
    pub fn picture(&self) -> Option<Picture> {
        self.picture.as_ref().map(|draw| draw())
    }

    /// Its charts, from the top. Most questions have none.
    pub fn charts(&self) -> Result<Vec<Chart>, Fault> {
        self.charts.as_ref().map_or(Ok(Vec::new()), |draw| draw())
    }

    /// Those charts as SVG.
    pub fn svgs(&self) -> Result<Vec<String>, Fault> {
        self.charts()?.iter().map(Chart::svg).collect()
    }

    /// The numbers of those that are line charts, for a front end that draws its own.
    pub fn curves(&self) -> Result<Vec<Lines>, Fault> {
        let lines = |chart: Chart| if let Plot::Lines(it) = chart.plot { Some(it) } else { None };
        Ok(self.charts()?.into_iter().filter_map(lines).collect())
    }

    /// A web page that needs no other file: a balance report, or a character's sheet.
    pub fn html(&self) -> Result<Option<String>, Fault> {
        self.html.as_ref().map(|write| write()).transpose()
    }

    /// The words, tables and order of a balance report, for a front end to lay out.
    pub fn layout(&self) -> Option<Page> {
        self.layout.as_ref().map(|lay_out| lay_out())
    }

    fn printed(&self, as_json: bool) -> String {
        let mut bytes = Vec::new();
        self.write(&mut bytes, as_json).expect("a report can be written to memory");
        String::from_utf8(bytes).expect("a report is text")
    }
}

impl Answer {
    /// A report whose text ends its own last line.
    pub(super) fn of(report: impl Serialize + Display + Send + Sync + 'static) -> Self {
        Self::shared(&Arc::new(report))
    }

    /// The same, of a report that a picture or a chart needs too.
    pub(super) fn shared(report: &Arc<impl Serialize + Display + Send + Sync + 'static>) -> Self {
        let report = Arc::clone(report);
        Self::printed_by(Box::new(move |out, as_json| {
            buffered(out, |bytes| print(&*report, bytes, as_json))
        }))
    }

    /// So many reports, of which `make` gives any stretch to its second argument. They are made on all
    /// cores as they are printed, so that their number costs no memory.
    pub(super) fn each<R: Serialize + Display>(
        count: usize,
        make: impl Fn(Range<usize>, &mut dyn FnMut(&R) -> io::Result<()>) -> io::Result<()>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let print_all = move |out: &mut dyn Write, as_json| {
            relay::write(out, count, |stretch, bytes| {
                make(stretch, &mut |report| print(report, bytes, as_json))
            })
        };
        Self { is_list: true, ..Self::printed_by(Box::new(print_all)) }
    }

    /// A report with a `text` that is not its own.
    pub(super) fn worded(report: impl Serialize + Send + Sync + 'static, text: String) -> Self {
        Self::printed_by(Box::new(move |out, as_json| match as_json {
            true => buffered(out, |bytes| print_json(&report, bytes)),
            false => out.write_all(text.as_bytes()),
        }))
    }

    fn printed_by(print: Printer) -> Self {
        Self {
            ending: Ending::Done,
            print,
            is_list: false,
            picture: None,
            charts: None,
            html: None,
            layout: None,
        }
    }

    pub(super) fn with_picture(self, draw: impl Fn() -> Picture + Send + Sync + 'static) -> Self {
        Self { picture: Some(Box::new(draw)), ..self }
    }

    pub(super) fn with_charts(
        self,
        draw: impl Fn() -> Result<Vec<Chart>, Fault> + Send + Sync + 'static,
    ) -> Self {
        Self { charts: Some(Box::new(draw)), ..self }
    }

    pub(super) fn with_html(
        self,
        write: impl Fn() -> Result<String, Fault> + Send + Sync + 'static,
    ) -> Self {
        Self { html: Some(Box::new(write)), ..self }
    }

    /// With the charts, the web page and the layout of a balance report's `page`.
    pub(super) fn with_page(self, page: impl Fn() -> Page + Clone + Send + Sync + 'static) -> Self {
        let (charted, written) = (page.clone(), page.clone());
        Self { layout: Some(Box::new(page)), ..self }
            .with_charts(move || Ok(charted().charts().cloned().collect()))
            .with_html(move || written().html())
    }

    /// Marks it as [unmet](Ending::Unmet) unless `holds`, or worse is known.
    pub(super) fn expecting(self, holds: bool) -> Self {
        let is_unmet = !holds && self.ending == Ending::Done;
        if is_unmet { Self { ending: Ending::Unmet, ..self } } else { self }
    }
}

/// Many small writes are much quicker to memory than through `dyn`.
fn buffered(
    out: &mut dyn Write,
    print: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    print(&mut bytes)?;
    out.write_all(&bytes)
}

fn print(report: &(impl Serialize + Display), out: &mut Vec<u8>, json: bool) -> io::Result<()> {
    if json { print_json(report, out) } else { write!(out, "{report}") }
}

fn print_json(report: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, report)?;
    out.write_all(b"\n")
}
