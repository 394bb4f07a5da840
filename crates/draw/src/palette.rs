//! The colours of pictures. Blue is much darker than red, so they differ in grey too, and to eyes
//! that confuse hues.

use std::fmt;

use hexkin_core::Stone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

pub(crate) const BLUE: Rgb = Rgb([0x17, 0x4e, 0xa6]);
pub(crate) const RED: Rgb = Rgb([0xf0, 0x5a, 0x3c]);
pub(crate) const NEUTRAL: Rgb = Rgb([0xa9, 0xad, 0xb3]);
pub(crate) const EMPTY: Rgb = Rgb([0xf7, 0xf2, 0xe7]);
pub(crate) const INK: Rgb = Rgb([0x2b, 0x2b, 0x2b]);
pub(crate) const LINE: Rgb = Rgb([0x77, 0x72, 0x68]);
pub(crate) const GOLD: Rgb = Rgb([0xe3, 0xa8, 0x00]);
pub(crate) const WHITE: Rgb = Rgb([0xff; 3]);

impl Rgb {
    pub(crate) fn of(stone: Stone) -> Rgb {
        match stone {
            Stone::Blue => BLUE,
            Stone::Red => RED,
            Stone::Neutral => NEUTRAL,
        }
    }

    /// From red, where blue has no chance, through white to blue.
    pub(crate) fn of_blues_chance(chance: f64) -> Rgb {
        WHITE.towards(if chance < 0.5 { RED } else { BLUE }, (2.0 * chance - 1.0).abs().min(1.0))
    }

    pub(crate) fn towards(self, other: Rgb, share: f64) -> Rgb {
        Rgb([0, 1, 2].map(|i| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8
        }))
    }

    /// The colour for letters on this one.
    pub(crate) fn lettering(self) -> Rgb {
        let [r, g, b] = self.0.map(f64::from);
        if 0.3 * r + 0.59 * g + 0.11 * b < 130.0 { WHITE } else { INK }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
