//! Choosing the vector instructions at run time.

/// Runs code with the processor's best instructions, as fearless_simd's macro of this name does. It leaves
/// out SSE4.2, since few processors stop there, and each set of instructions is compiled in full.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($simd:pat => $code:expr) => {{
        let level = fearless_simd::Level::new();
        match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some(set), ..) => $crate::simd::dispatch!(set, $simd => $code),
            (_, Some(set), _) => $crate::simd::dispatch!(set, $simd => $code),
            (.., set) => $crate::simd::dispatch!(set.expect("x86-64 has SSE2"), $simd => $code),
        }
    }};
    ($set:expr, $simd:pat => $code:expr) => {{
        let set = $set;
        let $simd = set;
        fearless_simd::Simd::vectorize(set, #[inline(always)] || $code)
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($simd:pat => $code:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $code)
    };
}

pub(crate) use dispatch;
