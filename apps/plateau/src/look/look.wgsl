// The air, the lamps and the tone curve. The lamps ride with the craft.

struct Look {
    glow: vec3f,
    per_view: f32, // 1 / the view's distance
    dark: vec3f,
    per_tube_radius: f32,
    near: vec3f,
    pixel_size: f32,
    far: vec3f,
    scale: f32,
}

fn look() -> Look {
    let c = constants;
    return Look(c[0].rgb, c[0].w, c[1].rgb, c[1].w, c[2].rgb, c[2].w, c[3].rgb, c[3].w);
}

// Unit directions toward the lamps: above and to the left, and low on the right.
const KEY = vec3f(-0.48, 0.72, -0.5);
const FILL = vec3f(0.8, -0.56, -0.21);

// Solid cells have one colour in every phase.
const CRIMSON = vec3f(0.8, 0.03, 0.07);

fn square(x: f32) -> f32 {
    return x * x;
}

fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(dot(v, v));
}

// A smooth step from 0 to 1 as `x` goes from 0 to 1.
fn ease(x: f32) -> f32 {
    let t = saturate(x);
    return t * t * (3.0 - 2.0 * t);
}

fn shade_sky(direction: vec3f) -> vec3f {
    let ahead = square(square(direction.z + 0.1 * direction.y));
    return mix(look().dark, look().glow, ahead * ahead);
}

// Fades into the sky, and reaches it with no slope at the view's end.
fn in_haze(colour: vec3f, direction: vec3f, distance: f32) -> vec3f {
    let left = 1.0 - distance * look().per_view;
    return mix(shade_sky(direction), colour, left * left);
}

fn finish(colour: vec3f, direction: vec3f) -> vec3f {
    // Bright light rolls off as a whole, which keeps its hue. The square root is near enough to sRGB's curve.
    let peak = max(colour.r, colour.b);
    return sqrt(colour * (1.15 * inverseSqrt(1.0 + 0.7 * peak * peak)));
}
