//! Writes a grain into WGSL as constants, so that the walk needs no arrays.

use four_math::glam::{DMat4, DVec4};

use crate::Grain;

fn matrix(columns: impl IntoIterator<Item = DVec4>) -> String {
    let entries: Vec<_> =
        columns.into_iter().flat_map(|column| column.to_array()).map(|x| format!("{x:?}")).collect();
    format!("mat4x4f({})", entries.join(", "))
}

/// Facets come in groups of four; the last is repeated to fill four groups.
pub(super) fn wgsl(grain: Grain) -> String {
    let geometry = grain.geometry();
    let facet = |index: usize| geometry.facets[index.min(geometry.facets.len() - 1)];
    let whole = |m: DMat4| matrix((0..4).map(|column| m.col(column)));
    // A facet's vector is a sum of basis vectors, so four products serve them all.
    let sum = |index: usize| {
        let terms = facet(index)
            .step
            .to_array()
            .into_iter()
            .zip(["b.x", "b.y", "b.z", "b.w"])
            .filter(|term| term.0 != 0);
        let text: String =
            terms.map(|(sign, name)| format!("{}{name}", if sign > 0 { "+" } else { "-" })).collect();
        text.trim_start_matches('+').to_owned()
    };
    let steps = (0..4).map(|group| {
        format!("const march_STEPS_{group} = {};\n", matrix((0..4).map(|i| facet(4 * group + i).vector)))
    });
    format!(
        "const march_GROUPS = {};\nconst march_OVERHANG = {:?};\nconst march_BASIS = {};\nconst march_INVERSE = {};\n\
         const march_OFFSETS = {};\n{}\
         fn march_dots(v: vec4f) -> mat4x4f {{ let b = {}; return mat4x4f({}); }}\n",
        geometry.facets.len().div_ceil(4),
        grain.overhang(),
        whole(geometry.basis),
        whole(geometry.inverse),
        matrix((0..4).map(|group| DVec4::from_array([0, 1, 2, 3].map(|i| facet(4 * group + i).offset)))),
        steps.collect::<String>(),
        if grain == Grain::Voxel { "v" } else { "v * march_BASIS" },
        (0..16).map(sum).collect::<Vec<_>>().join(", "),
    )
}
