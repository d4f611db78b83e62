// What every pass of the land reads.

struct MarchLand {
    heading: mat4x4f,
    anchor: vec4f, // the seed of the eye's cell, wrapped; seeds count from it, and are exact
    eye: vec4f,    // from the anchor
    size: vec4f,
    per_size: vec4f,
    tan_half: vec2f,
    pitch: vec2f,  // sine and cosine
    last_pixel: vec2i,
    air_texel: vec2f,
    pixel_size: f32,
    distance: f32,
    water: f32,
    per_bearing: f32,
    air_stride: f32,
    least_coverage: f32,
    height_unit: f32,
    highest: f32,
    clear_sky: array<vec4f, march_COLUMNS / 4u>,
}

@group(0) @binding(0) var<uniform> march_land: MarchLand;
@group(0) @binding(1) var march_sampler: sampler;
@group(0) @binding(2) var march_repeater: sampler;
@group(0) @binding(3) var march_spans: texture_2d<u32>;
// The square root of the sky's colour, and the sunlit share.
@group(0) @binding(4) var march_air_layer: texture_2d<f32>;
@group(0) @binding(5) var march_colours: texture_2d<f32>;
@group(0) @binding(6) var march_heights: texture_3d<u32>;
@group(0) @binding(7) var march_light: texture_3d<f32>;
@group(0) @binding(8) var march_relief: texture_3d<f32>;

fn march_altitude() -> f32 {
    return march_land.anchor.y + march_land.eye.y;
}

// A pixel's ray as right, up and forward of the level heading, with a forward of 1 along the gaze.
fn march_level_ray(position: vec2f) -> vec3f {
    let on_plane = position * march_land.pixel_size - march_land.tan_half;
    let pitch = march_land.pitch;
    return vec3f(on_plane.x, pitch.x - on_plane.y * pitch.y, pitch.y + on_plane.y * pitch.x);
}

fn march_to_world(level: vec3f) -> vec4f {
    let across = march_land.heading[0].xzw * level.x + march_land.heading[2].xzw * level.z;
    return vec4f(across.x, level.y, across.yz);
}

fn march_column(seed: vec4f) -> vec4i {
    let place = march_land.anchor + seed;
    let across = place.xzw - march_land.size.xzw * floor((floor(place.xzw) + 0.5) * march_land.per_size.xzw);
    return vec4i(vec4f(across.x, floor(place.y), across.yz));
}

// The shadow's height and the land's, blended between columns, at a point that counts from the eye.
fn march_smooth_heights(point: vec4f) -> vec2f {
    let place = (march_land.anchor.xzw + march_land.eye.xzw + point.xzw) * march_land.per_size.xzw;
    return textureSampleLevel(march_light, march_repeater, place, 0.0).xy * march_land.height_unit;
}
