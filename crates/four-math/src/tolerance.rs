//! The `approx` traits. Rotations compare by their matrices, which have no sign to choose.

use approx::{AbsDiffEq, RelativeEq};

use crate::{Bivector, Frame, Ray, Rotor, Slice};

macro_rules! compare_by {
    ($type:ty, $numbers:expr) => {
        impl AbsDiffEq for $type {
            type Epsilon = f64;
            fn default_epsilon() -> f64 {
                f64::EPSILON
            }
            fn abs_diff_eq(&self, other: &Self, epsilon: f64) -> bool {
                $numbers(self)[..].abs_diff_eq(&$numbers(other)[..], epsilon)
            }
        }

        impl RelativeEq for $type {
            fn default_max_relative() -> f64 {
                f64::EPSILON
            }
            fn relative_eq(&self, other: &Self, epsilon: f64, max_relative: f64) -> bool {
                $numbers(self)[..].relative_eq(&$numbers(other)[..], epsilon, max_relative)
            }
        }
    };
}

compare_by!(Bivector, |b: &Bivector| b.to_array());
compare_by!(Rotor, |r: &Rotor| r.to_mat4().to_cols_array());
compare_by!(Frame, |f: &Frame| f.to_mat4().to_cols_array());
compare_by!(Ray, |r: &Ray| [r.origin.to_array(), r.direction.to_array()].concat());
compare_by!(Slice, |s: &Slice| [&s.origin().to_array()[..], &s.axes().to_cols_array()].concat());
