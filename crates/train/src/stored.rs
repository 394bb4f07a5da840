//! The formats of game files and checkpoints.
//!
//! The types here are frozen: a change is a new version beside them. Each is converted on load.

use hexkin_engine::learning::{Envelope, WeightsV1, WeightsV2};
use hexkin_engine::{Weights, WeightsError};
use serde::{Deserialize, Serialize};

use crate::Curriculum;
use crate::games::{SearchResult, SelfPlayGame, SelfPlayGames};

const GAMES_MARK: &[u8] = b"hexkin games\n";
const CHECKPOINT_MARK: &[u8] = b"hexkin checkpoint\n";

#[derive(Serialize, Deserialize)]
pub(crate) struct GameV1 {
    spec: String,
    steps: Vec<u16>,
    /// Each search's policy, value, and whether it was a full one. From version 2 of game files on,
    /// a policy may be empty.
    searches: Vec<(Vec<u8>, f32, bool)>,
}

impl From<&SelfPlayGame> for GameV1 {
    fn from(game: &SelfPlayGame) -> GameV1 {
        let searches = game
            .searches
            .iter()
            .map(|search| (search.policy.clone(), search.value, search.is_full));
        GameV1 { spec: game.spec.clone(), steps: game.steps.clone(), searches: searches.collect() }
    }
}

impl From<GameV1> for SelfPlayGame {
    fn from(game: GameV1) -> SelfPlayGame {
        let searches = game.searches.into_iter().map(|(policy, value, is_full)| SearchResult {
            policy,
            value,
            is_full,
        });
        SelfPlayGame { spec: game.spec, steps: game.steps, searches: searches.collect() }
    }
}

fn read_games(bytes: &[u8]) -> Result<SelfPlayGames, WeightsError> {
    let envelope = Envelope::open(GAMES_MARK, bytes)?;
    let games: Vec<GameV1> = match envelope.version {
        1 | 2 => envelope.contents()?,
        later => return Err(WeightsError::Format(later)),
    };
    Ok(SelfPlayGames { games: games.into_iter().map(Into::into).collect() })
}

/// It takes the lowest version that will do, since a checkpoint knows a file by the checksum of this.
fn write_games(games: &SelfPlayGames) -> Vec<u8> {
    let mut searches = games.games.iter().flat_map(|game| &game.searches);
    let version = if searches.any(|search| search.policy.is_empty()) { 2 } else { 1 };
    Envelope::seal(
        GAMES_MARK,
        version,
        &games.games.iter().map(GameV1::from).collect::<Vec<GameV1>>(),
    )
}

#[derive(Deserialize)]
struct CheckpointV1 {
    best: WeightsV1,
    parameters: Vec<f32>,
    average: WeightsV1,
    momentum: Vec<f32>,
    second_moment: Vec<f32>,
    games: Vec<CheckpointGameV1>,
    _positions_kept: u64,
    _batches_due: f64,
    generations: u32,
}

#[derive(Deserialize)]
struct CheckpointGameV1 {
    size: i32,
    steps: Vec<u16>,
    /// For each search, the square root of each step's share out of 255, and the value target.
    searches: Vec<(Vec<u8>, f32)>,
    ending: Vec<u8>,
}

/// Versions 2 and 3 differ in their weights alone: version 3 holds each as the bytes of a weights file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint<W> {
    pub(crate) best: W,
    /// The learner's moving average. The next three are laid out as its parameters are.
    pub(crate) average: W,
    pub(crate) parameters: Vec<f32>,
    pub(crate) momentum: Vec<f32>,
    pub(crate) second_moment: Vec<f32>,
    /// `None` where the number of positions must stand in for it.
    pub(crate) steps: Option<u64>,
    pub(crate) batches_due: f64,
    pub(crate) generations: u32,
    pub(crate) is_catching_up: bool,
    /// The checksums of the game files that have been counted.
    pub(crate) counted: Vec<u64>,
    /// The games that are in no game file.
    pub(crate) games: Vec<GameV1>,
}

impl CheckpointV1 {
    /// Its games know only their size, so those on other boards than these are left out.
    fn upgraded(self, curriculum: &Curriculum) -> Checkpoint<WeightsV2> {
        let upgrade = |game: CheckpointGameV1| {
            let board = curriculum.boards().iter().find(|rules| {
                rules.spec().size() == game.size && rules.board().cell_count() == game.ending.len()
            })?;
            let encode =
                |root: u8| SearchResult::encode(2.0 * (f32::from(root).max(0.25) / 255.0).ln());
            let searches = game
                .searches
                .into_iter()
                .map(|(policy, value)| (policy.into_iter().map(encode).collect(), value, true));
            Some(GameV1 {
                spec: board.spec().to_string(),
                steps: game.steps,
                searches: searches.collect(),
            })
        };
        Checkpoint {
            best: self.best.into(),
            average: self.average.into(),
            parameters: self.parameters,
            momentum: self.momentum,
            second_moment: self.second_moment,
            steps: None,
            batches_due: 0.0,
            generations: self.generations,
            is_catching_up: false,
            counted: Vec::new(),
            games: self.games.into_iter().filter_map(upgrade).collect(),
        }
    }
}

impl<W> Checkpoint<W> {
    fn convert<V, E>(self, convert: impl Fn(W) -> Result<V, E>) -> Result<Checkpoint<V>, E> {
        Ok(Checkpoint {
            best: convert(self.best)?,
            average: convert(self.average)?,
            parameters: self.parameters,
            momentum: self.momentum,
            second_moment: self.second_moment,
            steps: self.steps,
            batches_due: self.batches_due,
            generations: self.generations,
            is_catching_up: self.is_catching_up,
            counted: self.counted,
            games: self.games,
        })
    }
}

pub(crate) fn read_checkpoint(
    bytes: &[u8],
    curriculum: &Curriculum,
) -> Result<Checkpoint<Weights>, WeightsError> {
    let envelope = Envelope::open(CHECKPOINT_MARK, bytes)?;
    match envelope.version {
        1 => envelope.contents::<CheckpointV1>()?.upgraded(curriculum).convert(Weights::try_from),
        2 => envelope.contents::<Checkpoint<WeightsV2>>()?.convert(Weights::try_from),
        3 => {
            envelope.contents::<Checkpoint<Vec<u8>>>()?.convert(|bytes| Weights::from_bytes(&bytes))
        }
        later => Err(WeightsError::Format(later)),
    }
}

pub(crate) fn write_checkpoint(checkpoint: &Checkpoint<Vec<u8>>) -> Vec<u8> {
    Envelope::seal(CHECKPOINT_MARK, 3, checkpoint)
}

impl SelfPlayGames {
    /// Reads what [`SelfPlayGames::to_bytes`] wrote.
    ///
    /// # Errors
    /// If the bytes are something else, are damaged, or are from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<SelfPlayGames, WeightsError> {
        read_games(bytes)
    }

    /// The contents of a game file.
    pub fn to_bytes(&self) -> Vec<u8> {
        write_games(self)
    }
}
