use super::{Answer, Asking};
use crate::Error;

/// Print the JSON Schema of pack files, for an editor's completion and checks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet schema > pack.schema.json")]
pub struct Args {}

impl Args {
    pub(super) fn answer(self, _: &Asking) -> Result<Answer, Error> {
        let schema = mantlet_pack::schema::pack_schema();
        let text = format!("{schema:#}\n");
        Ok(Answer::worded(schema, text))
    }
}
