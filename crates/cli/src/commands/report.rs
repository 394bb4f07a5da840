//! `report`: the result of a run, from its saved games.

use std::path::PathBuf;

use anyhow::{Result, bail};
use hexkin_core::Registry;
use hexkin_core::words::listed;
use hexkin_lab::{LabError, Report};

use crate::archives::BesideArg;
use crate::runs::ResultArgs;

/// Print the result of a compare or a match from its saved games, merging any shards
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexkin report run.jsonl --output report.html\n  hexkin report part*.jsonl --json"
)]
pub struct Args {
    /// The files that --save wrote
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    beside: BesideArg,
    #[command(flatten)]
    result: ResultArgs,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        self.result.check(&self.files)?;
        let beside = self.beside.read(registry)?;
        let report = match Report::read(&self.files, registry) {
            Err(LabError::NoRun) => {
                let names = self.files.iter().map(|file| file.display().to_string());
                bail!("there is no saved run in {}", listed(names, "or"));
            }
            report => report?,
        };
        self.result.deliver(&beside.add_to(report.result))?;
        if let Some(missing) = report.missing {
            bail!("the result is only a part: {missing}");
        }
        Ok(())
    }
}
