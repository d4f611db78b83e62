// What all the renderers' shaders share.
//
// Numbers that every pixel needs travel as flat outputs of the vertex shader. That costs a GPU next to
// nothing, and spares Mesa's software driver, which fetches a uniform lane by lane.

var<private> constants: mat4x4f;

@group(0) @binding(1) var march_linear: sampler;
@group(0) @binding(2) var march_linear_repeat: sampler;
@group(0) @binding(3) var march_nearest: sampler;

// A corner of one triangle that covers the target.
fn march_cover(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.5, 1.0);
}

// A colour for the antialiasing pass. Alpha says which neighbour lies beyond an outline, the one that
// `outward` points to most (2 bits), how much of the pixel is that neighbour's (3), and roughly how
// far away the pixel is, as `depth` from 0 to 1 (3).
fn march_with_edge(colour: vec3f, coverage: f32, outward: vec2f, depth: f32) -> vec4f {
    let upright = abs(outward.y) > abs(outward.x);
    let side = select(select(0.0, 64.0, outward.x > 0.0), select(128.0, 192.0, outward.y < 0.0), upright);
    return vec4f(colour, (side + 8.0 * round(saturate(1.0 - coverage) * 7.0) + saturate(depth) * 7.0) / 255.0);
}

// `normalize` with one division in place of three, which tells where there is no GPU.
fn march_unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(dot(v, v));
}

// Blends a pixel of `march_with_edge` colours with its neighbour, in nearly linear light.
fn march_blend_edge(colours: texture_2d<f32>, position: vec2f, texel: vec2f) -> vec3f {
    let own = textureSampleLevel(colours, march_nearest, position * texel, 0.0);
    let code = i32(own.a * 255.0 + 0.5);
    let step = ((code >> 5u) & 2) - 1;
    let beside = position + select(vec2f(f32(step), 0.0), vec2f(0.0, f32(step)), code >= 128);
    let other = textureSampleLevel(colours, march_nearest, beside * texel, 0.0);
    // A neighbour in front hides what lies beyond the outline. Across an edge that two faces share, each
    // points at the other, and only one may blend.
    let theirs = i32(other.a * 255.0 + 0.5);
    let mutual = ((theirs ^ code) & 192) == 64 && (theirs & 56) != 0;
    let share = select(0, code & 56, (theirs & 7) + select(0, min(step, 0), mutual) >= (code & 7));
    return sqrt(mix(own.rgb * own.rgb, other.rgb * other.rgb, f32(share) * (1.0 / 56.0)));
}

// What to write so that a target shows the display colour `colour`.
fn march_for_target(colour: vec3f) -> vec4f {
    if march_SRGB_TARGET {
        let curve = pow((colour + 0.055) / 1.055, vec3f(2.4));
        return vec4f(select(curve, colour / 12.92, colour < vec3f(0.04045)), 1.0);
    }
    return vec4f(colour, 1.0);
}
