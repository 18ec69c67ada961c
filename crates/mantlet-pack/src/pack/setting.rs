//! One override, as it is typed.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Fault;

/// A key and the value that it is to have, typed as `heavy.gun.reload=8 s`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    /// As [`Pack::key`](super::Pack::key) reads it.
    pub key: String,
    /// As [`Field::read`](crate::key::Field::read) reads it.
    pub value: String,
}

impl FromStr for Setting {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (key, value) = text.split_once('=').ok_or_else(|| {
            Fault::new(format!("`{text}` has no `=`"))
                .fix("write KEY=VALUE, such as tank.heavy.top_speed=40km/h")
        })?;
        let value = value.trim();
        let bare = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value);
        Ok(Self { key: key.trim().into(), value: bare.into() })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}
