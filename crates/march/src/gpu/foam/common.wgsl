// What every pass of the foam reads. pack.rs describes the table.

struct MarchFoam {
    tan_half: vec2f,
    last_pixel: vec2i,
    film_texel: vec2f,
    per_film: f32,
    per_film_distance: f32,
    pixel_size: f32,
    distance: f32,
    film_distance: f32,
    tube_radius: f32,
    first_link: u32,
    first_tube: u32,
    first_wall: u32,
    film_stride: i32,
    least_coverage: f32,
    per_depth: f32,
}

@group(0) @binding(0) var<uniform> march_foam: MarchFoam;
@group(0) @binding(1) var march_sampler: sampler;
@group(0) @binding(3) var march_table: texture_2d<u32>;
// Per pixel: the bits of 1 / z, and the brief texel of the tube that was hit, or 0.
@group(0) @binding(4) var march_hits: texture_2d<u32>;
// Per film sample: see `MarchFilms`.
@group(0) @binding(5) var march_layer: texture_2d<f32>;
@group(0) @binding(6) var march_reaches: texture_2d<f32>;
@group(0) @binding(7) var march_colours: texture_2d<f32>;

fn march_words(index: u32) -> vec4u {
    return textureLoad(march_table, vec2u(index & ((1u << march_ROW_BITS) - 1u), index >> march_ROW_BITS), 0);
}

fn march_floats(index: u32) -> vec4f {
    return bitcast<vec4f>(march_words(index));
}

fn march_direction(position: vec2f) -> vec3f {
    let on_plane = position * march_foam.pixel_size - march_foam.tan_half;
    return march_unit(vec3f(on_plane.x, -on_plane.y, 1.0));
}

// How far along a pixel's ray its hit lies, up to the view's distance.
fn march_distance(hit: vec2u, direction: vec3f) -> f32 {
    return min(1.0 / max(bitcast<f32>(hit.x) * direction.z, 1e-20), march_foam.distance);
}
