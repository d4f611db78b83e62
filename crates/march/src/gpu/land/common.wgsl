// What every pass of the land reads.

struct MarchLand {
    right: vec3f,    // level, in x, z and w
    pixel_size: f32,
    forward: vec3f,
    distance: f32,
    ana: vec3f,
    water: f32,
    anchor: vec4f,   // the seed of the eye's cell, wrapped; seeds count from it, and are exact
    eye: vec4f,      // from the anchor
    size: vec3f,
    per_bearing: f32,
    per_size: vec3f,
    height_unit: f32,
    tan_half: vec2f,
    pitch: vec2f,    // sine and cosine
    texel: vec2f,    // of the picture
    air_texel: vec2f,
    lake_texel: vec2f,
    least_coverage: f32,
    highest: f32,
}

struct MarchUniforms {
    land: array<vec4f, 10>,
    constants: mat4x4f,
    // Per column of the picture, two stretches that may show ground, as shares of its height.
    ground: array<vec4f, march_COLUMNS>,
    air_stride: f32,
    lake_stride: f32,
}

@group(0) @binding(0) var<uniform> march_uniforms: MarchUniforms;
@group(0) @binding(4) var march_spans: texture_2d<f32>;
// The square root of the sky's colour, and the sunlit share.
@group(0) @binding(5) var march_air_layer: texture_2d<f32>;
@group(0) @binding(6) var march_lake_layer: texture_2d<f32>;
@group(0) @binding(7) var march_colours: texture_2d<f32>;
@group(0) @binding(8) var march_heights: texture_3d<f32>;
@group(0) @binding(9) var march_light: texture_3d<f32>;
@group(0) @binding(10) var march_relief: texture_3d<f32>;

struct MarchPixel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) a: vec4f,
    @location(1) @interpolate(flat, either) b: vec4f,
    @location(2) @interpolate(flat, either) c: vec4f,
    @location(3) @interpolate(flat, either) d: vec4f,
    @location(4) @interpolate(flat, either) e: vec4f,
    @location(5) @interpolate(flat, either) f: vec4f,
    @location(6) @interpolate(flat, either) g: vec4f,
    @location(7) @interpolate(flat, either) h: vec4f,
    @location(8) @interpolate(flat, either) i: vec4f,
    @location(9) @interpolate(flat, either) j: vec4f,
    @location(10) @interpolate(flat, either) k: vec4f,
    @location(11) @interpolate(flat, either) l: vec4f,
    @location(12) @interpolate(flat, either) m: vec4f,
    @location(13) @interpolate(flat, either) n: vec4f,
}

var<private> march_land: MarchLand;

fn march_send(position: vec4f) -> MarchPixel {
    let v = march_uniforms.land;
    let c = march_uniforms.constants;
    return MarchPixel(position, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], c[0], c[1], c[2], c[3]);
}

// Every fragment starts with this. It gives the pixel's position.
fn march_receive(p: MarchPixel) -> vec2f {
    march_land = MarchLand(
        p.a.xyz, p.a.w, p.b.xyz, p.b.w, p.c.xyz, p.c.w, p.d, p.e, p.f.xyz, p.f.w, p.g.xyz, p.g.w,
        p.h.xy, p.h.zw, p.i.xy, p.i.zw, p.j.xy, p.j.z, p.j.w,
    );
    constants = mat4x4f(p.k, p.l, p.m, p.n);
    return p.position.xy;
}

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
    let across = march_land.right * level.x + march_land.forward * level.z;
    return vec4f(across.x, level.y, across.yz);
}

// Where the volumes hold the column of a seed.
fn march_column_place(seed: vec4f) -> vec3f {
    return fract((floor(march_land.anchor.xzw + seed.xzw) + 0.5) * march_land.per_size);
}

// The shadow's height and the land's, blended between columns, at a point that counts from the eye.
fn march_smooth_heights(point: vec4f) -> vec2f {
    let place = (march_land.anchor.xzw + march_land.eye.xzw + point.xzw) * march_land.per_size;
    return (textureSampleLevel(march_light, march_linear_repeat, place, 0.0).xy * 127.0 + 127.0) * march_land.height_unit;
}
