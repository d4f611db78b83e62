//! Bytes over a box of columns that wraps.

use four_math::glam::{DVec4, I64Vec3, IVec3, UVec3, Vec4Swizzles};

#[derive(Clone, Debug)]
pub(crate) struct Volume {
    /// Along x, z and w.
    pub size: UVec3,
    /// x runs fastest, then z.
    pub bytes: Vec<u8>,
}

impl Volume {
    #[inline]
    pub fn wrapped(&self, column: UVec3) -> u8 {
        self.bytes[((column.z * self.size.y + column.y) * self.size.x + column.x) as usize]
    }

    #[inline]
    pub fn get(&self, column: I64Vec3) -> u8 {
        self.wrapped(column.rem_euclid(self.size.as_i64vec3()).as_uvec3())
    }

    /// The byte of the column that holds a point.
    #[inline]
    pub fn under(&self, point: DVec4) -> u8 {
        let (point, toward_zero) = (point.xzw(), point.xzw().as_i64vec3());
        self.get(toward_zero.wrapping_sub(point.cmplt(toward_zero.as_dvec3()).into()))
    }

    /// Calls `join` with each column's entry of `into` and this volume's byte `offset` away from it.
    #[inline]
    pub fn zip_shifted<T>(&self, into: &mut [T], offset: IVec3, join: impl Fn(&mut T, u8)) {
        let [width, depth, layers] = self.size.to_array().map(|side| side as usize);
        let [x, z, w] = offset.rem_euclid(self.size.as_ivec3()).to_array().map(|step| step as usize);
        let area = width * depth;
        for (layer, from) in into.chunks_exact_mut(area).zip((w..layers).chain(0..w)) {
            for (row, from_row) in layer.chunks_exact_mut(width).zip((z..depth).chain(0..z)) {
                let (wrapped, rest) = self.bytes[from * area + from_row * width..][..width].split_at(x);
                let (head, tail) = row.split_at_mut(width - x);
                head.iter_mut().zip(rest).for_each(|(to, &from)| join(to, from));
                tail.iter_mut().zip(wrapped).for_each(|(to, &from)| join(to, from));
            }
        }
    }

    /// Each byte raised to the greatest of those at 0 or ±`step` from it along each axis.
    pub fn dilated(&self, step: i32) -> Self {
        let (mut result, mut source) = (self.clone(), self.clone());
        for axis in IVec3::AXES {
            source.bytes.copy_from_slice(&result.bytes);
            for offset in [axis * step, axis * -step] {
                source.zip_shifted(&mut result.bytes, offset, |to, from| *to = from.max(*to));
            }
        }
        result
    }
}
