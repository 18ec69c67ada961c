//! Finding objects and materials by name, and reading what a name says.

use std::collections::BTreeSet;

use mantlet::Name;

use super::draft::{Facet, Names, Stated};
use crate::{Fault, nearest};

/// A value for some of the objects and materials.
pub(super) struct Marks<T> {
    pub objects: Vec<Option<T>>,
    materials: Vec<Option<T>>,
}

impl<T: Copy> Marks<T> {
    pub fn new(names: &Names) -> Self {
        Self {
            objects: vec![None; names.objects.len()],
            materials: vec![None; names.materials.len()],
        }
    }

    /// Gives `value` to all that `typed` names: exactly, or failing that, with a `.001` after it.
    pub fn mark(&mut self, names: &Names, typed: &str, value: T) -> Result<(), Fault> {
        let pattern = Name::new(typed);
        let spellings: [fn(&str) -> &str; 2] = [|name| name, without_suffix];
        for spelling in spellings {
            let fits = |name: &Name| !name.is_empty() && glob(&pattern, spelling(name));
            if !names.all().any(fits) {
                continue;
            }
            for (mark, object) in self.objects.iter_mut().zip(&names.objects) {
                if fits(&object.own) || object.mesh.as_ref().is_some_and(fits) {
                    *mark = Some(value);
                }
            }
            for (mark, material) in self.materials.iter_mut().zip(&names.materials) {
                if fits(material) {
                    *mark = Some(value);
                }
            }
            return Ok(());
        }
        Err(names.unknown(typed))
    }

    /// Passes each object's value on to its children that have none.
    pub fn inherit(&mut self, names: &Names) {
        for (place, object) in names.objects.iter().enumerate() {
            self.objects[place] = self.objects[place].or_else(|| self.objects[object.parent?]);
        }
    }

    /// The value of a triangle's material, or else of its object.
    pub fn of(&self, facet: &Facet) -> Option<T> {
        let material = facet.material.and_then(|material| self.materials[material as usize]);
        material.or(self.objects[facet.piece])
    }
}

impl Marks<()> {
    /// All that any of `typed` names, with its children.
    pub fn named(names: &Names, typed: &[String]) -> Result<Self, Fault> {
        let mut marks = Self::new(names);
        typed.iter().try_for_each(|name| marks.mark(names, name, ()))?;
        marks.inherit(names);
        Ok(marks)
    }
}

impl Names {
    fn all(&self) -> impl Iterator<Item = &Name> {
        let objects = self.objects.iter().flat_map(|it| [&it.own].into_iter().chain(&it.mesh));
        objects.chain(&self.materials).filter(|name| !name.is_empty())
    }

    fn unknown(&self, typed: &str) -> Fault {
        const LISTED: usize = 8;
        let mut left: BTreeSet<&str> = self.all().map(Name::as_str).collect();
        let mut listed = Vec::new();
        while listed.len() < LISTED
            && let Some(name) = nearest(typed, left.iter().copied()).or(left.first().copied())
        {
            left.remove(name);
            listed.push(name);
        }
        Fault::new(format!("no object or material is called `{typed}`")).fix(match listed[..] {
            [] => "nothing here has a name, so select by region or facing".into(),
            _ => format!("the nearest names are `{}`", listed.join("`, `")),
        })
    }
}

/// A name without the `.001` that Blender adds to a copy.
fn without_suffix(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, suffix)) if suffix.len() >= 3 && suffix.bytes().all(|b| b.is_ascii_digit()) => {
            stem
        }
        _ => name,
    }
}

/// Whether `name` fits `pattern`, in which `*` stands for any text.
fn glob(pattern: &str, name: &str) -> bool {
    let mut stretches = pattern.split('*');
    let Some(rest) = stretches.next().and_then(|start| name.strip_prefix(start)) else {
        return false;
    };
    let Some(end) = stretches.next_back() else { return rest.is_empty() };
    let rest = stretches.try_fold(rest, |rest, stretch| Some(rest.split_once(stretch)?.1));
    rest.is_some_and(|rest| rest.ends_with(end))
}

/// The first figure in millimeters in a name, as in `armor_80mm`, `12.7 mm` or `12,7MM`.
pub(super) fn thickness(name: &Name) -> Option<Stated> {
    name.split_inclusive("mm").find_map(|stretch| {
        let before = stretch.strip_suffix("mm")?.trim_end_matches(['-', '_']);
        let start = before.trim_end_matches(|c: char| c.is_ascii_digit() || ".,".contains(c)).len();
        let figure = before[start..].trim_start_matches(['.', ',']).replace(',', ".");
        let mm = figure.parse().ok().filter(|mm: &f64| mm.is_finite())?;
        let is_unclear = could_be_decimals(&before[..start], &figure);
        Some(if is_unclear { Stated::Unclear(name.clone()) } else { Stated::Mm(mm) })
    })
}

/// Some tools put an underscore for each point, so `armor_12_7mm` may be 12.7 mm or a 12th plate of 7 mm.
/// `plate_01_7mm` and `plate_2_80mm` are taken for numbered plates.
fn could_be_decimals(before: &str, figure: &str) -> bool {
    let Some(before) = before.strip_suffix('_') else { return false };
    let whole = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let is_whole_part = whole == "0" || !whole.is_empty() && !whole.starts_with('0');
    is_whole_part && !figure.contains('.') && (figure.len() == 1 || figure.starts_with('0'))
}

/// The words of a name in lower case: `TrackMesh.R` has `track`, `mesh` and `r`.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lowercase = false;
    for letter in name.chars() {
        if after_lowercase && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        after_lowercase = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
