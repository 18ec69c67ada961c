//! Names of parts, zones, components and definitions.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

/// A name in its one spelling: lower case, with a hyphen for each run of spaces.
///
/// Cloning one allocates nothing, so events carry them freely.
///
/// ```
/// assert_eq!(mantlet::Name::new("Turret  Ring"), "turret-ring");
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(Arc<str>);

impl Name {
    /// The name that `typed` stands for.
    pub fn new(typed: &str) -> Self {
        if typed.bytes().all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_uppercase()) {
            return Self(typed.into());
        }
        let words: Vec<&str> = typed.split_whitespace().collect();
        Self(words.join("-").to_lowercase().into())
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name as a heading: `Divided Attention`.
    pub fn title(&self) -> String {
        let capitalized = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        };
        self.0.split('-').map(capitalized).collect::<Vec<String>>().join(" ")
    }
}

impl From<&str> for Name {
    fn from(typed: &str) -> Self {
        Self::new(typed)
    }
}

impl From<String> for Name {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        *self.0 == **other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&*self.0, f)
    }
}
