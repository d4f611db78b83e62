// The air, the lamps and the tone curve. The lamps ride with the craft.

struct Mood {
    glow: vec3f,
    dark: vec3f,
    tube: vec3f,
    rim: vec3f,
    solid: vec3f,
}

struct Look {
    mood: Mood,
    swirls: array<vec4f, 3>, // a wave vector in the slice, and its phase at the eye
    view_distance: f32,
    film_distance: f32,
    tube_radius: f32,
    scale: f32,
}

@group(1) @binding(0) var<uniform> look: Look;

// Unit directions toward the lamps: above and to the left, and low on the right.
const KEY = vec3f(-0.48, 0.72, -0.5);
const FILL = vec3f(0.8, -0.56, -0.21);

fn square(x: f32) -> f32 {
    return x * x;
}

fn shade_sky(direction: vec3f) -> vec3f {
    let ahead = square(square(saturate(direction.z + 0.12 * direction.y)));
    return mix(look.mood.dark, look.mood.glow, 0.08 + 0.92 * ahead * ahead);
}

// Fades into the sky, and reaches it with no slope at the view's end.
fn in_haze(colour: vec3f, direction: vec3f, distance: f32) -> vec3f {
    let left = 1.0 - square(distance / look.view_distance);
    return mix(shade_sky(direction), colour, left * left * (0.35 + 0.65 * left));
}

// How much of the craft's lamps reaches this far.
fn lamplight(distance: f32) -> f32 {
    return 1.0 / (1.0 + square(distance) * (0.22 + 0.16 * distance));
}

fn finish(colour: vec3f, direction: vec3f) -> vec3f {
    // Bright light whitens as it rolls off. The square root is near enough to sRGB's curve.
    let lifted = colour + 0.06 * square(max(colour.r, colour.g));
    return sqrt(lifted * inverseSqrt(1.0 + lifted * lifted));
}
