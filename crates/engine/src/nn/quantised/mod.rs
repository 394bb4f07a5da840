//! Matrix products in 8-bit integers, on the processors that are quicker at those than at floats. All
//! the kernels give the same sums, so a seed plays the same games with AVX2 as with AVX-512.

#![allow(clippy::needless_range_loop, reason = "a tile is indexed alike in several arrays")]

cfg_select! {
    target_arch = "x86_64" => {
        mod scales;
        mod x86;
        pub(super) use x86::{Quantised, words};
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod scales;
        mod wasm;
        pub(super) use wasm::Quantised;
    }
    _ => {
        mod none;
        pub(super) use none::Quantised;
    }
}
