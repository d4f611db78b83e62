// What every pass of the foam reads. pack.rs describes the table.

struct MarchFoam {
    tan_half: vec2f,
    last_pixel: vec2i,
    pixel_size: f32,
    distance: f32,
    film_distance: f32,
    tube_radius: f32,
    first_link: u32,
    first_tube: u32,
    first_wall: u32,
    film_shift: u32,
    least_coverage: f32,
}

@group(0) @binding(0) var<uniform> march_foam: MarchFoam;
@group(0) @binding(1) var march_table: texture_2d<u32>;
// Per pixel: the bits of the distance, and the first texel of the record that was hit, or 0.
@group(0) @binding(2) var march_hits: texture_2d<u32>;
// The films when shading, and the colours when smoothing.
@group(0) @binding(3) var march_layer: texture_2d<u32>;

fn march_words(index: u32) -> vec4u {
    return textureLoad(march_table, vec2u(index & ((1u << march_ROW_BITS) - 1u), index >> march_ROW_BITS), 0);
}

fn march_floats(index: u32) -> vec4f {
    return bitcast<vec4f>(march_words(index));
}

fn march_direction(position: vec2f) -> vec3f {
    let on_plane = position * march_foam.pixel_size - march_foam.tan_half;
    return normalize(vec3f(on_plane.x, -on_plane.y, 1.0));
}

// How far the films reach in front of a hit.
fn march_film_reach(hit: vec2u) -> f32 {
    return select(min(bitcast<f32>(hit.x), march_foam.film_distance), march_foam.film_distance, hit.y == 0u);
}
