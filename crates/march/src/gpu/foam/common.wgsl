// What every pass of the foam reads. pack.rs describes the table.

struct MarchFoam {
    tan_half: vec2f,
    texel: vec2f,
    film_texel: vec2f,
    film_stride: f32,
    per_film: f32,
    pixel_size: f32,
    distance: f32,
    film_distance: f32,
    tube_radius: f32,
    per_film_distance: f32,
    least_coverage: f32,
    per_depth: f32,
}

struct MarchUniforms {
    foam: array<vec4f, 4>,
    constants: mat4x4f,
    first_link: u32,
    first_tube: u32,
    first_wall: u32,
}

@group(0) @binding(0) var<uniform> march_uniforms: MarchUniforms;
@group(0) @binding(4) var march_table: texture_2d<u32>;
// Per pixel: the bits of 1 / z, and the brief texel of the tube that was hit, or 0.
@group(0) @binding(5) var march_hits: texture_2d<u32>;
// Per film sample: see `MarchFilms`.
@group(0) @binding(6) var march_layer: texture_2d<f32>;
@group(0) @binding(7) var march_reaches: texture_2d<f32>;
@group(0) @binding(8) var march_colours: texture_2d<f32>;

struct MarchPixel {
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate(flat, either) a: vec4f,
    @location(1) @interpolate(flat, either) b: vec4f,
    @location(2) @interpolate(flat, either) c: vec4f,
    @location(3) @interpolate(flat, either) d: vec4f,
    @location(4) @interpolate(flat, either) e: vec4f,
    @location(5) @interpolate(flat, either) f: vec4f,
    @location(6) @interpolate(flat, either) g: vec4f,
    @location(7) @interpolate(flat, either) h: vec4f,
    // For a wall: its plane, its inset and its cell's data.
    @location(8) @interpolate(flat, either) plane: vec4f,
    @location(9) @interpolate(flat, either) inset: vec4f,
    @location(10) @interpolate(flat, either) cell: vec4f,
}

var<private> march_foam: MarchFoam;

fn march_send(position: vec4f) -> MarchPixel {
    let v = march_uniforms.foam;
    let c = march_uniforms.constants;
    return MarchPixel(position, v[0], v[1], v[2], v[3], c[0], c[1], c[2], c[3], vec4f(), vec4f(), vec4f());
}

// Every shader that reads `march_foam` starts with this. It gives the pixel's position.
fn march_receive(p: MarchPixel) -> vec2f {
    march_foam = MarchFoam(p.a.xy, p.a.zw, p.b.xy, p.b.z, p.b.w, p.c.x, p.c.y, p.c.z, p.c.w, p.d.x, p.d.y, p.d.z);
    constants = mat4x4f(p.e, p.f, p.g, p.h);
    return p.position.xy;
}

@vertex
fn march_screen(@builtin(vertex_index) index: u32) -> MarchPixel {
    return march_send(march_cover(index));
}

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
