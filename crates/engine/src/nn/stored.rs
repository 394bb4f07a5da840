//! The formats of weights files, and the envelope that checkpoints and game files share with them.
//!
//! The types here are frozen: a change is a new version beside them. Each is converted on load.

use std::convert::identity;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::shape::{Layer, POOLINGS};
use super::weights::{Calibration, Learned};
use super::{Floats, Levels, Model, Network, PuctConstants, Shape, Weights, WeightsError};

const MARK: &[u8] = b"hexkin weights\n";
/// No weights come near this, so the rest of a larger file need not be read.
const MAX_BYTES: u64 = 16 << 20;

/// A mark, a format version, a checksum, and the postcard encoding that it is a sum of.
pub struct Envelope<'a> {
    /// The version of the format.
    pub version: u32,
    checksum: u64,
    body: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// The bytes of a file with these contents.
    pub fn seal(mark: &[u8], version: u32, contents: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_stdvec(contents).expect("it is plain data");
        [mark, &version.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// Reads the head of a file.
    ///
    /// # Errors
    /// If it has another mark, or is cut short.
    pub fn open(mark: &[u8], bytes: &'a [u8]) -> Result<Envelope<'a>, WeightsError> {
        let rest = bytes.strip_prefix(mark).ok_or(WeightsError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
        let (checksum, body) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
        Ok(Envelope {
            version: u32::from_le_bytes(*version),
            checksum: u64::from_le_bytes(*checksum),
            body,
        })
    }

    /// What it holds.
    ///
    /// # Errors
    /// If that is damaged.
    pub fn contents<T: DeserializeOwned>(&self) -> Result<T, WeightsError> {
        if xxh3_64(self.body) != self.checksum {
            return Err(WeightsError::Damaged);
        }
        postcard::from_bytes(self.body).map_err(|_| WeightsError::Damaged)
    }
}

/// Weights of version 1, as a checkpoint holds them too. They have one shape, whose depth follows from the number of parameters.
#[derive(Deserialize)]
pub struct WeightsV1 {
    game: String,
    positions: u64,
    c_puct: f32,
    fpu_reduction: f32,
    parameters: Vec<f32>,
}

/// Weights of version 2, as a checkpoint holds them too. They list their aggregations.
#[derive(Deserialize)]
pub struct WeightsV2 {
    games: Vec<String>,
    positions: u64,
    c_puct: f32,
    fpu_reduction: f32,
    inputs: u8,
    width: u8,
    blocks: u8,
    poolings: u8,
    aggregations: Vec<AggregationV2>,
    parameters: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum AggregationV2 {
    Neighbours(u8),
    Bridges(u8),
    Groups(u8, u8),
    Harmonics(u8, [u8; 2]),
}

/// Weights of version 3, and with [`Bfloat16`] for their parameters, of version 4.
#[derive(Serialize, Deserialize)]
struct WeightsV3<P = f32> {
    /// Each game's spec and fingerprint.
    learned: Vec<(String, Option<u64>)>,
    positions: u64,
    c_puct: f32,
    fpu_reduction: f32,
    levels: Option<LevelsV3>,
    inputs: u8,
    width: u8,
    blocks: u8,
    parameters: Vec<P>,
}

/// The upper half of an `f32`, as bytes because postcard would give a `u16` up to three.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Bfloat16([u8; 2]);

impl Bfloat16 {
    pub(super) fn nearest(value: f32) -> Bfloat16 {
        let [_, _, upper @ ..] = value.to_bits().saturating_add(0x8000).to_le_bytes();
        Bfloat16(upper)
    }
}

impl From<Bfloat16> for f32 {
    fn from(Bfloat16([low, high]): Bfloat16) -> f32 {
        f32::from_le_bytes([0, 0, low, high])
    }
}

#[derive(Serialize, Deserialize)]
struct LevelsV3 {
    fingerprint: u64,
    positions: u64,
    anchor_sims: u64,
    noises: [f32; 13],
}

impl From<WeightsV1> for WeightsV2 {
    fn from(old: WeightsV1) -> WeightsV2 {
        use AggregationV2::{Bridges, Groups, Neighbours};
        const OUTSIDE_BLOCKS: usize = 9_344;
        const IN_A_BLOCK: usize = 11_664;
        let blocks = old.parameters.len().saturating_sub(OUTSIDE_BLOCKS) / IN_A_BLOCK;
        WeightsV2 {
            games: vec![old.game],
            positions: old.positions,
            c_puct: old.c_puct,
            fpu_reduction: old.fpu_reduction,
            inputs: 4,
            width: 3,
            blocks: u8::try_from(blocks).unwrap_or(0),
            poolings: 2,
            aggregations: vec![
                Neighbours(0),
                Neighbours(1),
                Neighbours(2),
                Bridges(0),
                Groups(0, 1),
                Groups(1, 2),
            ],
            parameters: old.parameters,
        }
    }
}

impl WeightsV2 {
    /// The parameters as version 3 lays them out, with zeros for the aggregations and the pooling
    /// that these lack. `None` if they do not fit their shape.
    fn padded_parameters(&self) -> Option<Vec<f32>> {
        use AggregationV2::{Bridges, Groups, Harmonics, Neighbours};
        let [inputs, width, blocks] = [self.inputs, self.width, self.blocks].map(usize::from);
        let shape = Some(Shape { inputs, width, blocks }).filter(Shape::is_sound)?;
        let further =
            [Bridges(0), Groups(0, 1), Groups(1, 2), Harmonics(1, [1, 2]), Harmonics(2, [0, 1])];
        let all: Vec<AggregationV2> = (0..self.width).map(Neighbours).chain(further).collect();
        let mut trunk: Vec<usize> = (0..width).collect();
        for aggregation in &self.aggregations {
            trunk.push(width + all.iter().position(|known| known == aggregation)?);
        }
        let poolings = Some(self.poolings.into()).filter(|count| (2..=POOLINGS).contains(count))?;
        let layers = || shape.layers_with(trunk.len(), poolings);
        if layers().last()?.1.biases().end != self.parameters.len() {
            return None;
        }
        let mut network = Network { shape, parameters: Floats::zeros(shape.parameter_count()) };
        network.take_over(&self.parameters, layers(), |layer, plane| match layer {
            Layer::Hidden(_) => trunk[plane],
            _ => plane,
        });
        Some(network.parameters.to_vec())
    }
}

impl TryFrom<WeightsV2> for Weights {
    type Error = WeightsError;

    fn try_from(old: WeightsV2) -> Result<Weights, WeightsError> {
        let stored = WeightsV3 {
            parameters: old.padded_parameters().ok_or(WeightsError::Damaged)?,
            learned: old.games.into_iter().map(|name| (name, None)).collect(),
            positions: old.positions,
            c_puct: old.c_puct,
            fpu_reduction: old.fpu_reduction,
            levels: None,
            inputs: old.inputs,
            width: old.width,
            blocks: old.blocks,
        };
        stored.load()
    }
}

impl<P: Copy + Into<f32>> WeightsV3<P> {
    fn of(weights: &Weights, parameter: impl Fn(f32) -> P) -> WeightsV3<P> {
        let Network { shape, parameters } = weights.network();
        let learned = weights.learned.iter().map(|game| (game.spec.clone(), game.fingerprint));
        let levels =
            weights.calibration.map(|Calibration { fingerprint, positions, levels }| LevelsV3 {
                fingerprint,
                positions,
                anchor_sims: levels.anchor_sims,
                noises: levels.noises,
            });
        WeightsV3 {
            learned: learned.collect(),
            positions: weights.positions,
            c_puct: weights.constants.c_puct,
            fpu_reduction: weights.constants.fpu_reduction,
            levels,
            inputs: shape.inputs as u8,
            width: shape.width as u8,
            blocks: shape.blocks as u8,
            parameters: parameters.iter().copied().map(parameter).collect(),
        }
    }

    fn load(self) -> Result<Weights, WeightsError> {
        let WeightsV3 { positions, c_puct, fpu_reduction, .. } = self;
        let [inputs, width, blocks] = [self.inputs, self.width, self.blocks].map(usize::from);
        let shape = Shape { inputs, width, blocks };
        let parameters: Vec<f32> = self.parameters.into_iter().map(P::into).collect();
        let network = Network { shape, parameters: parameters[..].into() };
        let calibration =
            self.levels.map(|LevelsV3 { fingerprint, positions, anchor_sims, noises }| {
                Calibration { fingerprint, positions, levels: Levels { anchor_sims, noises } }
            });
        let is_sound = !self.learned.is_empty()
            && (0.01..100.0).contains(&c_puct)
            && (0.0..10.0).contains(&fpu_reduction)
            && calibration.is_none_or(|calibration| calibration.levels.are_sound())
            && network.is_sound();
        if !is_sound {
            return Err(WeightsError::Damaged);
        }
        let learned = self.learned.into_iter();
        Ok(Weights {
            learned: learned.map(|(spec, fingerprint)| Learned { spec, fingerprint }).collect(),
            positions,
            constants: PuctConstants { c_puct, fpu_reduction },
            calibration,
            model: Arc::new(Model::new(network)),
        })
    }
}

impl Weights {
    /// Reads what [`Weights::to_bytes`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the bytes are something else, are damaged, or are from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let envelope = Envelope::open(MARK, bytes)?;
        match envelope.version {
            1 => WeightsV2::from(envelope.contents::<WeightsV1>()?).try_into(),
            2 => envelope.contents::<WeightsV2>()?.try_into(),
            3 => envelope.contents::<WeightsV3>()?.load(),
            4 => envelope.contents::<WeightsV3<Bfloat16>>()?.load(),
            later => Err(WeightsError::Format(later)),
        }
    }

    /// Reads a weights file.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`Weights::from_bytes`].
    pub fn read(path: &Path) -> Result<Weights, WeightsError> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes).map(|_| bytes)
        };
        Weights::from_bytes(&read().map_err(|error| WeightsError::Unreadable(error.to_string()))?)
    }

    /// The contents of a weights file, in the shortest version that holds these weights exactly.
    pub fn to_bytes(&self) -> Vec<u8> {
        let is_rounded = |&parameter: &f32| parameter == Bfloat16::nearest(parameter).into();
        if self.network().parameters.iter().all(is_rounded) {
            Envelope::seal(MARK, 4, &WeightsV3::of(self, Bfloat16::nearest))
        } else {
            Envelope::seal(MARK, 3, &WeightsV3::of(self, identity))
        }
    }

    pub(crate) fn checksum(&self) -> u64 {
        xxh3_64(&self.to_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// Hex's weights, with a parameter that no bfloat16 holds.
    fn stored() -> WeightsV3 {
        let rules = hexkin_hex::game().rules_at(3).unwrap();
        let weights = Weights::from_bytes(rules.weights().unwrap()).unwrap();
        let mut stored = WeightsV3::of(&weights.with_levels(&rules, Levels::default()), identity);
        stored.parameters[0] = 0.1;
        stored
    }

    #[test]
    fn weights_come_back_as_they_were_written() {
        let bytes = Envelope::seal(MARK, 3, &stored());
        assert_eq!(Weights::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    }

    #[test]
    fn rounded_weights_come_back_from_half_the_bytes() {
        let weights = stored().load().unwrap();
        let network = weights.network().rounded();
        let bytes = weights.with_network(network.clone()).to_bytes();
        assert!(bytes.len() < 2 * network.parameters.len() + 200, "{}", bytes.len());
        let read = Weights::from_bytes(&bytes).unwrap();
        assert_eq!(read.network().parameters[..], network.parameters[..]);
    }

    #[rstest]
    #[case::exact(-1.5, [0xc0, 0xbf], -1.5)]
    #[case::down(1.003, [0x80, 0x3f], 1.0)]
    #[case::up(1.004, [0x81, 0x3f], 1.0 + 1.0 / 128.0)]
    #[case::up_to_the_next_exponent(-1.999, [0x00, 0xc0], -2.0)]
    fn a_bfloat16_is_the_nearest(#[case] value: f32, #[case] bytes: [u8; 2], #[case] back: f32) {
        let rounded = Bfloat16::nearest(value);
        assert_eq!((rounded.0, f32::from(rounded)), (bytes, back));
    }

    #[rstest]
    #[case::huge(WeightsV3 { width: 255, blocks: 255, ..stored() })]
    #[case::deeper_than_its_parameters(WeightsV3 { blocks: 20, ..stored() })]
    #[case::unknown_inputs(WeightsV3 { inputs: 200, ..stored() })]
    #[case::not_a_number(WeightsV3 { parameters: vec![f32::NAN; stored().parameters.len()], ..stored() })]
    #[case::no_game(WeightsV3 { learned: Vec::new(), ..stored() })]
    #[case::endless_search(WeightsV3 { levels: Some(LevelsV3 { noises: [0.0; 13], ..stored().levels.unwrap() }), ..stored() })]
    fn weights_that_cannot_run_are_refused(#[case] stored: WeightsV3) {
        let refusal = Weights::from_bytes(&Envelope::seal(MARK, 3, &stored)).unwrap_err();
        assert_eq!(refusal, WeightsError::Damaged);
    }

    #[rstest]
    #[case::no_such_plane(|old: &mut WeightsV2| old.aggregations[0] = AggregationV2::Bridges(9))]
    #[case::too_few_parameters(|old: &mut WeightsV2| old.parameters.truncate(99))]
    #[case::huge(|old: &mut WeightsV2| old.blocks = 255)]
    fn older_weights_that_cannot_run_are_refused(#[case] damage: fn(&mut WeightsV2)) {
        let old = || {
            let (game, parameters) = ("hex".to_owned(), vec![0.0; 9_344 + 11_664]);
            WeightsV2::from(WeightsV1 {
                game,
                positions: 0,
                c_puct: 1.0,
                fpu_reduction: 0.1,
                parameters,
            })
        };
        assert!(Weights::try_from(old()).is_ok());
        let mut damaged = old();
        damage(&mut damaged);
        assert_eq!(Weights::try_from(damaged).unwrap_err(), WeightsError::Damaged);
    }
}
