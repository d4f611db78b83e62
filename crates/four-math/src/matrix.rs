//! Rotors to and from matrices.

use glam::{DMat4, DQuat, DVec4};
use nalgebra::Matrix4;

use crate::Rotor;

/// How far an entry of `MᵀM` may be from the identity's. A matrix that went through `f32` passes.
const MAX_DRIFT: f64 = 1e-5;

/// Why a matrix gives no [`Rotor`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NotARotation {
    /// An entry is NaN or infinite.
    #[error("column {column} of the matrix is not finite")]
    NotFinite {
        /// The first such column, from 0.
        column: usize,
    },
    /// The determinant is zero or negative.
    #[error("the matrix mirrors or flattens space: its determinant is not positive")]
    Reflection,
    /// The columns are not orthonormal.
    #[error("the matrix's columns are {drift:.1e} from orthonormal; Rotor::nearest_to_mat4 mends that")]
    Drifted {
        /// The largest entry of `MᵀM` − I.
        drift: f64,
    },
}

impl Rotor {
    /// The matrix whose columns are the rotated axes.
    #[must_use]
    #[inline]
    pub fn to_mat4(self) -> DMat4 {
        DMat4::from_cols(self * DVec4::X, self * DVec4::Y, self * DVec4::Z, self * DVec4::W)
    }

    /// The rotor of a rotation matrix.
    ///
    /// # Errors
    /// If the matrix is not finite, mirrors space, or an entry of `MᵀM − I` is beyond ±10⁻⁵.
    pub fn try_from_mat4(matrix: DMat4) -> Result<Self, NotARotation> {
        let rotor = Self::nearest_to_mat4(matrix)?;
        let drift = largest_entry(matrix.transpose() * matrix - DMat4::IDENTITY);
        if drift <= MAX_DRIFT { Ok(rotor) } else { Err(NotARotation::Drifted { drift }) }
    }

    /// The rotation nearest to `matrix`, by the sum of squared differences of entries.
    ///
    /// The sixteen maps `v ↦ eᵢ v eⱼ` are an orthogonal basis of the matrices, in which a rotation has
    /// the coordinates `leftᵢ rightⱼ`. So the nearest is the leading pair of singular vectors.
    ///
    /// # Errors
    /// If the matrix is not finite or its determinant is not positive.
    pub fn nearest_to_mat4(matrix: DMat4) -> Result<Self, NotARotation> {
        if let Some(column) = (0..4).find(|&c| !matrix.col(c).is_finite()) {
            return Err(NotARotation::NotFinite { column });
        }
        let matrix = matrix / largest_entry(matrix).max(f64::MIN_POSITIVE);
        if matrix.determinant() <= 0.0 {
            return Err(NotARotation::Reflection);
        }
        let unit = |i: usize| DQuat::from_vec4(DVec4::AXES[i]);
        let coordinates = Matrix4::from_fn(|i, j| {
            let basis = Self::from_quaternions(unit(i), unit(j)).to_mat4();
            (0..4).map(|c| basis.col(c).dot(matrix.col(c))).sum::<f64>()
        });
        let eigen = (coordinates.transpose() * coordinates).symmetric_eigen();
        let right = eigen.eigenvectors.column(eigen.eigenvalues.imax()).into_owned();
        let left = coordinates * right;
        Ok(Self::from_quaternions(DQuat::from_array(left.into()), DQuat::from_array(right.into()))
            .normalize())
    }
}

fn largest_entry(matrix: DMat4) -> f64 {
    matrix.to_cols_array().iter().fold(0.0, |largest, entry| entry.abs().max(largest))
}

impl From<Rotor> for DMat4 {
    fn from(rotor: Rotor) -> Self {
        rotor.to_mat4()
    }
}

impl From<Rotor> for Matrix4<f64> {
    fn from(rotor: Rotor) -> Self {
        rotor.to_mat4().to_cols_array_2d().into()
    }
}

impl TryFrom<DMat4> for Rotor {
    type Error = NotARotation;
    fn try_from(matrix: DMat4) -> Result<Self, NotARotation> {
        Self::try_from_mat4(matrix)
    }
}

impl TryFrom<Matrix4<f64>> for Rotor {
    type Error = NotARotation;
    fn try_from(matrix: Matrix4<f64>) -> Result<Self, NotARotation> {
        Self::try_from_mat4(DMat4::from_cols_slice(matrix.as_slice()))
    }
}

/// The matrix's columns.
impl From<Rotor> for [[f64; 4]; 4] {
    fn from(rotor: Rotor) -> Self {
        rotor.to_mat4().to_cols_array_2d()
    }
}

/// From the matrix's columns.
impl TryFrom<[[f64; 4]; 4]> for Rotor {
    type Error = NotARotation;
    fn try_from(columns: [[f64; 4]; 4]) -> Result<Self, NotARotation> {
        Self::try_from_mat4(DMat4::from_cols_array_2d(&columns))
    }
}
