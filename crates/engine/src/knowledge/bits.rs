//! Sets of cells as the bits of one number.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

pub(crate) trait Bits:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + 'static
{
    const WIDTH: usize;
    const NONE: Self;
    const ALL: Self;

    fn one(place: usize) -> Self;
    fn len(self) -> usize;
    /// The lowest member, or [`Bits::WIDTH`] if there is none.
    fn lowest(self) -> usize;
    fn without_lowest(self) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    fn has(self, place: usize) -> bool {
        self.meets(Self::one(place))
    }

    #[inline]
    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    #[inline]
    fn places(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = (!self.is_empty()).then(|| self.lowest())?;
            self = self.without_lowest();
            Some(place)
        })
    }

    fn of(places: impl IntoIterator<Item = usize>) -> Self {
        places.into_iter().fold(Self::NONE, |set, place| set | Self::one(place))
    }
}

macro_rules! bits {
    ($($number:ty),*) => {$(
        impl Bits for $number {
            const WIDTH: usize = <$number>::BITS as usize;
            const NONE: Self = 0;
            const ALL: Self = !0;

            #[inline]
            fn one(place: usize) -> Self {
                1 << place
            }

            #[inline]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

bits!(u64, u128);
