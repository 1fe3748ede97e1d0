//! Choosing an instruction set at run time.

use std::fmt;

use super::vector::portable::Portable;
#[cfg(test)]
use super::vector::software::Software;
#[cfg(target_arch = "x86_64")]
use super::vector::{avx2::Avx2, avx512::Avx512};

/// An instruction set for the vector code. All of them give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Isa {
    /// AVX-512 F, BW and VL: 32 lanes.
    Avx512,
    /// AVX2: 16 lanes.
    Avx2,
    /// The 128-bit vectors that every CPU has, SSE2 or NEON: 8 lanes.
    Portable,
}

/// This CPU lacks the instruction set that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU does not have {0}; the best that it has is {best}", best = Cpu::best().isa())]
pub struct UnsupportedIsa(Isa);

impl Isa {
    /// From the fastest to the slowest.
    pub(crate) const ALL: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Portable];

    /// The name that flags and reports use, such as `avx2`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        }
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// An instruction set, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable(Portable),
    #[cfg(test)]
    Software(Software),
}

impl Cpu {
    pub fn detect(isa: Isa) -> Result<Self, UnsupportedIsa> {
        match isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Isa::Avx512 | Isa::Avx2 => None,
            Isa::Portable => Some(Self::Portable(Portable)),
        }
        .ok_or(UnsupportedIsa(isa))
    }

    pub fn best() -> Self {
        Isa::ALL.into_iter().find_map(|isa| Self::detect(isa).ok()).expect("portable always runs")
    }

    pub fn isa(self) -> Isa {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Isa::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Isa::Avx2,
            Self::Portable(_) => Isa::Portable,
            #[cfg(test)]
            Self::Software(_) => Isa::Portable,
        }
    }
}

/// Evaluates `$body` with `$backend` bound to the back end that a [`Cpu`] holds.
macro_rules! dispatch {
    ($cpu:expr, |$backend:ident| $body:expr) => {
        match $cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512($backend) => $body,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2($backend) => $body,
            Cpu::Portable($backend) => $body,
            #[cfg(test)]
            Cpu::Software($backend) => $body,
        }
    };
}
pub(super) use dispatch;
