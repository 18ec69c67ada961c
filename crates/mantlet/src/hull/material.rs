//! What armor is made of.

use crate::Name;

/// What armor is made of. Every plate of one material shares its definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Its name.
    pub name: Name,
    /// The millimeters of armor steel that one of its own is worth against a shell.
    pub effectiveness: f64,
    /// The same against the kinds of shell for which it differs.
    pub against: Vec<(Name, f64)>,
}

impl Material {
    /// The millimeters of armor steel that one of its own is worth against a kind of shell.
    pub fn effectiveness_against(&self, kind: &Name) -> f64 {
        let listed = self.against.iter().find(|(name, _)| name == kind);
        listed.map_or(self.effectiveness, |&(_, factor)| factor)
    }
}
