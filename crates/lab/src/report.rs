//! The result of a run, from its saved games.

use std::collections::BTreeSet;
use std::path::Path;

use hexkin_core::words::listed;
use hexkin_core::{Registry, Rules};

use crate::comparison::ComparisonTally;
use crate::duel::MatchTally;
use crate::header::Kind;
use crate::journal::{Reader, Seen};
use crate::plan::Plan;
use crate::runner::Tally;
use crate::{ArchiveResult, ComparisonResult, LabError, MatchResult, Runner, Shard};

const MAX_NAMED: usize = 20;

/// The result of any kind of run.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a run has just one")]
pub enum RunResult {
    /// Of a comparison.
    Comparison(ComparisonResult),
    /// Of a match.
    Match(Box<MatchResult>),
    /// Of measuring an archive.
    Archive(ArchiveResult),
}

impl From<ArchiveResult> for RunResult {
    fn from(result: ArchiveResult) -> RunResult {
        RunResult::Archive(result)
    }
}

impl From<ComparisonResult> for RunResult {
    fn from(result: ComparisonResult) -> RunResult {
        RunResult::Comparison(result)
    }
}

impl From<MatchResult> for RunResult {
    fn from(result: MatchResult) -> RunResult {
        RunResult::Match(Box::new(result))
    }
}

/// What some saved files add up to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The result of the games that are there.
    pub result: RunResult,
    /// Which games and shards are not, if any.
    pub missing: Option<String>,
}

impl Report {
    /// Merges the files of one run. A game that is given twice counts once.
    ///
    /// # Errors
    /// If a file cannot be read or is damaged, the files are of different runs, or none holds a
    /// run. Missing games are no error.
    pub fn read(paths: &[impl AsRef<Path>], registry: &Registry) -> Result<Report, LabError> {
        let mut first = None;
        for path in paths {
            let mut reader = Reader::open(path.as_ref())?;
            if let Some(header) = reader.header()? {
                first = Some((reader, header));
                break;
            }
        }
        let (reader, mut header) = first.ok_or(LabError::NoRun)?;
        let rules = header.specs.iter().enumerate().map(|(index, spec)| {
            let rule_file = header.rule_files.get(index).and_then(Option::as_deref);
            registry.stored_rules(spec, rule_file).map_err(|error| reader.damaged(error))
        });
        let rules: Vec<Rules> = rules.collect::<Result<_, _>>()?;
        header.check().map_err(|problem| reader.damaged(problem))?;
        header.typed = rules.iter().map(Rules::typed_spec).collect();
        let plan = Plan::new(header, rules).map_err(|error| reader.damaged(error))?;
        Ok(match plan.header.run {
            Kind::Compare => {
                let mut tally = ComparisonTally::new(&plan);
                let missing = merge(paths, &plan, &mut tally)?;
                Report { result: tally.result(&plan, &Runner::new()).into(), missing }
            }
            Kind::Match => {
                let mut tally = MatchTally::new(&plan);
                let missing = merge(paths, &plan, &mut tally)?;
                Report { result: tally.result(&plan).into(), missing }
            }
        })
    }
}

/// Counts the files' games, and says what is missing.
fn merge<T: Tally>(
    paths: &[impl AsRef<Path>],
    plan: &Plan,
    tally: &mut T,
) -> Result<Option<String>, LabError> {
    let (mut seen, mut found) = (Seen::new(plan), 0);
    for path in paths {
        let mut reader = Reader::open(path.as_ref())?;
        let Some(header) = reader.header()? else { continue };
        reader.check_same_run(&header, &plan.header)?;
        reader.games(plan, &mut seen, |series, index, played| {
            found += 1;
            tally.add(series, index, T::summarise(&plan.series[series], index, played));
        })?;
    }
    let total = plan.game_count(&tally.to_follow_up(plan));
    // The number of games was only a limit to the other test, which may have stopped before it.
    if found >= total || tally.is_decided() || plan.header.had_other_test {
        return Ok(None);
    }
    let gap = format!("{} of the run's {total} games are missing", total - found);
    let Some(Shard { count, .. }) = plan.header.shard else { return Ok(Some(gap)) };
    let mut numbers = BTreeSet::new();
    for (series, index) in plan.games().filter(|&(series, index)| !seen.contains(series, index)) {
        numbers.insert(Shard::of(series, index, count).number);
        if numbers.len() as u64 == count {
            break;
        }
    }
    let mut names: Vec<String> =
        numbers.iter().take(MAX_NAMED).map(|&number| Shard { number, count }.to_string()).collect();
    if numbers.len() > MAX_NAMED {
        names.push(format!("{} more", numbers.len() - MAX_NAMED));
    }
    Ok(Some(format!(
        "{gap}, from shard{} {}",
        if numbers.len() == 1 { "" } else { "s" },
        listed(names, "and")
    )))
}
