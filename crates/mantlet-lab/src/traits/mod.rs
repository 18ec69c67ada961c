//! Which special traits are there, and what goes into or out of the library?

mod write;

use std::{cell::LazyCell, fmt, path::Path};

use mantlet::{Name, character::Trait, quantity::tidy};
use mantlet_pack::{Fault, Pack, Summary};
use mantlet_store::{Added, Existing, Library};
use serde::Serialize;
pub use write::NewTrait;

use crate::{
    Error,
    number::rounded,
    text::{self, effects},
};

/// Some special traits. Every question here answers with one.
#[derive(Clone, Debug, Serialize)]
pub struct Catalog {
    /// In the order asked for, or by category.
    pub traits: Vec<Entry>,
    #[serde(skip)]
    view: View,
}

/// One special trait.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// The trait.
    #[serde(flatten)]
    pub special: Trait,
    /// Its effects in words.
    pub summary: String,
    /// Each effect as `trait new` takes it, such as `strength=+2`.
    pub typed: Vec<String>,
    /// Where it is kept.
    pub source: Source,
    /// What each effect is worth, if that was asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<f64>,
    /// What adding it did, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<Added>,
}

/// Where a trait is kept. Of two with one id, the first here is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// In one of the user's packs.
    Pack,
    /// In the library.
    Library,
    /// It comes with Mantlet.
    BuiltIn,
}

/// How a catalog prints.
#[derive(Clone, Debug)]
enum View {
    List,
    Full,
    /// What was done with each, such as `Removed`, and a last line.
    Done(&'static str, String),
}

impl Catalog {
    /// Every trait of the packs and the library.
    pub fn of(pack: &Pack, library: &Library) -> Result<Self, Error> {
        let mut traits = in_packs(pack)?;
        traits.extend(
            library.traits()?.into_iter().map(|special| Entry::new(special, Source::Library)),
        );
        traits.sort_by(|a, b| (&a.special.id, a.source).cmp(&(&b.special.id, b.source)));
        traits.dedup_by(|later, first| later.special.id == first.special.id);
        traits.sort_by_cached_key(|entry| Name::new(&entry.special.category));
        Ok(Self { traits, view: View::List })
    }

    /// The trait of this id or name.
    pub fn find(&self, typed: &str) -> Result<&Entry, Fault> {
        let name = Name::new(typed);
        let by_name = || {
            self.traits
                .iter()
                .filter(|entry| Name::new(&entry.special.name) == name)
                .min_by_key(|entry| entry.source)
        };
        let found = self.traits.iter().find(|entry| entry.special.id == name).or_else(by_name);
        found.ok_or_else(|| {
            Fault::unknown(
                "trait",
                typed,
                self.traits.iter().map(|entry| entry.special.id.as_str()),
            )
        })
    }

    /// Those that hold every one of `words` in their id, name, category, description or effects.
    pub fn search(mut self, words: &[String]) -> Self {
        let words: Vec<Name> =
            words.iter().flat_map(|text| text.split_whitespace()).map(Name::new).collect();
        self.traits.retain(|Entry { special, summary, .. }| {
            let Trait { id, name, category, description, .. } = special;
            let all = Name::new(&format!("{id} {name} {category} {description} {summary}"));
            words.iter().all(|word| all.contains(word.as_str()))
        });
        self
    }

    /// One trait in full, with what each effect is worth.
    pub fn show(&self, pack: &Pack, typed: &str) -> Result<Self, Error> {
        let mut entry = self.find(typed)?.clone();
        entry.points = pack.rulebook()?.points(&entry.special.effects).map_err(Fault::from)?;
        Ok(Self { traits: vec![entry], view: View::Full })
    }

    /// Adds every trait of a pack file to the library, or none.
    pub fn add(pack: &Pack, library: &Library, file: &Path, replace: bool) -> Result<Self, Error> {
        let new = mantlet_store::read_traits(pack, file)?;
        let built_in: Vec<Trait> =
            in_packs(&Pack::built_in())?.into_iter().map(|entry| entry.special).collect();
        let added = library.add(&new, &built_in, replace)?;
        let entry =
            |(special, added)| Entry { added: Some(added), ..Entry::new(special, Source::Library) };
        Ok(Self {
            traits: new.into_iter().zip(added).map(entry).collect(),
            view: View::Done("Added", String::new()),
        })
    }

    /// Removes a trait from the library. Characters that have it keep their copy.
    pub fn remove(pack: &Pack, library: &Library, typed: &str) -> Result<Self, Error> {
        let own = library.traits()?.into_iter().map(|special| Entry::new(special, Source::Library));
        let entry = Self { traits: own.collect(), view: View::List }.find(typed).cloned().map_err(
            |unknown| {
                let elsewhere = Self::of(pack, library).is_ok_and(|all| all.find(typed).is_ok());
                let fault = Fault::new(format!("`{typed}` is not in the library"));
                if elsewhere {
                    fault.fix("it is built in or in a pack, and only the library's can be removed")
                } else {
                    unknown
                }
            },
        )?;
        library.remove(&entry.special.id)?;
        Ok(Self { traits: vec![entry], view: View::Done("Removed", String::new()) })
    }

    /// Writes the traits of these `names`, or else all of the library's, as a pack file.
    pub fn export(
        pack: &Pack,
        library: &Library,
        names: &[String],
        file: &Path,
        replace: bool,
    ) -> Result<Self, Error> {
        let mut traits: Vec<Entry> = library
            .traits()?
            .into_iter()
            .map(|special| Entry::new(special, Source::Library))
            .collect();
        if !names.is_empty() {
            let all = Self::of(pack, library)?;
            traits =
                names.iter().map(|typed| all.find(typed).cloned()).collect::<Result<_, _>>()?;
        }
        let text = mantlet_store::traits_as_toml(
            &traits.iter().map(|entry| entry.special.clone()).collect::<Vec<_>>(),
        );
        let old = file.is_file().then(|| mantlet_store::read_file(file, 1024)).transpose()?;
        if old.as_ref().is_some_and(|old| old.starts_with(b"SQLite format")) {
            let fault = Fault::new(format!("`{}` is a library, and would be lost", file.display()));
            return Err(fault.fix("export to a .toml file").into());
        }
        let would_lose = old.is_some_and(|old| !old.is_empty() && old != text.as_bytes());
        if would_lose && !replace {
            let fault = Fault::new(format!("`{}` already holds something else", file.display()));
            return Err(fault.fix("choose another name, or add --replace").into());
        }
        mantlet_store::write_atomically(file, text.as_bytes(), Existing::Replace)?;
        let done =
            format!("Wrote {} to {}.\n", text::counted(traits.len(), "trait"), file.display());
        Ok(Self { traits, view: View::Done("Exported", done) })
    }
}

/// Built-in traits are listed also if a pack's prices have unbalanced them. Using one then says so.
fn in_packs(pack: &Pack) -> Result<Vec<Entry>, Error> {
    let original = LazyCell::new(Pack::built_in);
    let entry = |Summary { name, built_in, .. }| {
        let special = pack
            .special_trait(&name)
            .or_else(|error| if built_in { original.special_trait(&name) } else { Err(error) });
        Ok(Entry::new(
            Trait::clone(&*special?),
            if built_in { Source::BuiltIn } else { Source::Pack },
        ))
    };
    pack.list(Some("trait"))?.into_iter().map(entry).collect()
}

impl Entry {
    fn new(special: Trait, source: Source) -> Self {
        let typed = special.effects.iter().map(|it| format!("{}={}", it.target, it.amount));
        let (summary, typed) = (effects(&special.effects), typed.collect());
        Self { special, summary, typed, source, points: Vec::new(), added: None }
    }

    fn write_in_full(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trait { name, category, description, effects, .. } = &self.special;
        writeln!(f, "{}", text::printable(&format!("{name} ({category})")))?;
        description.lines().try_for_each(|line| writeln!(f, "{}", text::printable(line)))?;
        let rows = effects
            .iter()
            .zip(&self.points)
            .map(|(effect, &points)| vec![effect.to_string(), signed(points)]);
        write!(f, "\n{}", points_table(rows, sum(self.points.iter().copied())))
    }
}

fn verb(added: Added) -> &'static str {
    match added {
        Added::Added => "Added",
        Added::Unchanged => "Already there:",
        Added::Replaced => "Replaced",
    }
}

/// Without the noise of rounding.
fn sum(points: impl Iterator<Item = f64>) -> f64 {
    rounded(points.sum(), 1e6)
}

fn signed(points: f64) -> String {
    format!("{}{}", if points > 0.0 { "+" } else { "" }, tidy(points))
}

fn points_table(rows: impl Iterator<Item = Vec<String>>, sum: f64) -> String {
    text::columns(&["effect", "points"], rows.chain([vec!["sum".into(), signed(sum)]]))
}

impl fmt::Display for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.view {
            View::List if self.traits.is_empty() => writeln!(f, "No trait matches."),
            View::List => {
                let row = |Entry { special, source, .. }: &Entry| {
                    let source = ["pack", "library", "built in"][*source as usize];
                    vec![
                        special.id.to_string(),
                        special.name.clone(),
                        special.category.clone(),
                        source.into(),
                    ]
                };
                f.write_str(&text::columns(
                    &["id", "name", "category", "from"],
                    self.traits.iter().map(row),
                ))
            }
            View::Full => self.traits.iter().try_for_each(|entry| entry.write_in_full(f)),
            View::Done(done, last_line) => {
                for Entry { special, added, .. } in &self.traits {
                    let verb = added.map_or(*done, verb);
                    writeln!(f, "{verb} {} ({}).", text::printable(&special.name), special.id)?;
                }
                f.write_str(last_line)
            }
        }
    }
}
