//! The flags that ask a question of the messages. The comments on them are their help text.

use clap::Args;

#[derive(Args)]
#[group(requires = "schema")]
pub struct Question {
    /// Print the messages at PATH as the records, one to a line
    #[arg(long, value_name = "PATH")]
    pub each: Option<String>,
    /// Print only the records that match, as in 'id > 7 AND name = "A*"'
    #[arg(long = "where", value_name = "FILTER", allow_hyphen_values = true)]
    pub filters: Vec<String>,
    /// Print only these fields of a record, as in id,items.sku; .id starts at the top-level message
    #[arg(long, value_name = "PATHS")]
    pub select: Vec<String>,
}

impl Question {
    pub fn is_asked(&self) -> bool {
        self.each.is_some() || !self.filters.is_empty() || !self.select.is_empty()
    }
}
