//! The types in which costs are stored.

use bytemuck::Zeroable;

/// A cost as it is stored. Zero is a wall, and codes sort like the costs that they stand for.
pub(crate) trait Code: Copy + Ord + Default + Zeroable {
    /// The code that is closest to a cost above zero.
    fn near(cost: f64) -> Self;
    /// The cost, which is zero for a wall.
    fn cost(self) -> f64;
    /// The next code up or down, wrapping round.
    fn shifted(self, by: i8) -> Self;

    /// The code of `cost`, and whether that is exact.
    #[inline(always)]
    fn of(cost: f64) -> (Self, bool) {
        let (code, wall) = (Self::near(cost), cost == f64::INFINITY);
        (if wall { Self::default() } else { code }, wall | ((code.cost() == cost) & (cost > 0.0)))
    }
}

impl Code for u8 {
    #[inline(always)]
    fn near(cost: f64) -> Self {
        // The sum has the whole part in its lowest bits. A cast would saturate, which doesn't vectorise.
        (cost + 1.0 / f64::EPSILON).to_bits() as u8
    }
    #[inline(always)]
    fn cost(self) -> f64 {
        self.into()
    }
    #[inline(always)]
    fn shifted(self, by: i8) -> Self {
        self.wrapping_add_signed(by)
    }
}

impl Code for u32 {
    #[inline(always)]
    fn near(cost: f64) -> Self {
        (cost as f32).to_bits()
    }
    #[inline(always)]
    fn cost(self) -> f64 {
        f32::from_bits(self).into()
    }
    #[inline(always)]
    fn shifted(self, by: i8) -> Self {
        self.wrapping_add_signed(by.into())
    }
}

impl Code for u64 {
    #[inline(always)]
    fn near(cost: f64) -> Self {
        cost.to_bits()
    }
    #[inline(always)]
    fn cost(self) -> f64 {
        f64::from_bits(self)
    }
    #[inline(always)]
    fn shifted(self, by: i8) -> Self {
        self.wrapping_add_signed(by.into())
    }
}

/// A code for each cell, row after row.
#[derive(Debug)]
pub(crate) enum Codes {
    Whole(Vec<u8>),
    Single(Vec<u32>),
    Double(Vec<u64>),
}

/// Evaluates `$body` with `$name` bound to the vector of whichever type `$codes` holds.
macro_rules! with_codes {
    ($codes:expr, $name:ident => $body:expr) => {
        match $codes {
            $crate::grid::Codes::Whole($name) => $body,
            $crate::grid::Codes::Single($name) => $body,
            $crate::grid::Codes::Double($name) => $body,
        }
    };
}
pub(crate) use with_codes;
