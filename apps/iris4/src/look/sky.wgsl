// The sky after rain, the haze, the bows, the sun and the tone curve.

struct Look {
    sun: vec4f,
    sunlight: vec3f,
    weather: f32, // picks the clouds
    eye: vec4f, // within the land's period; y is the time
    per_view: f32,
    pixel_size: f32,
    fae: f32,
    foam: f32,
}

fn look() -> Look {
    return Look(constants[0], constants[1].xyz, constants[1].w, constants[2], constants[3].x, constants[3].y, constants[3].z, constants[3].w);
}

@group(1) @binding(1) var bows: texture_2d<f32>;
@group(1) @binding(2) var filtered: sampler;

// The sine of half the sun's angular radius. It is drawn eight times its true size, so that you can
// watch it shrink as it leans out of your slice.
const SUN_SIZE = 0.019;

fn square(x: f32) -> f32 {
    return x * x;
}

// A smooth step from 0 to 1 as `x` goes from 0 to 1.
fn ease(x: f32) -> f32 {
    let t = saturate(x);
    return t * t * (3.0 - 2.0 * t);
}

fn scramble(n: vec4u) -> vec4f {
    let mixed = (n ^ (n >> vec4u(15u))) * 0x2c1b3c6du;
    return vec4f(vec4i(((mixed ^ (mixed >> vec4u(12u))) * 0x297a2d39u) >> vec4u(16u))) * (1.0 / 65536.0);
}

const STRIDES = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

fn value_noise(point: vec3f) -> f32 {
    let t = fract(point);
    let share = t * t * (3.0 - 2.0 * t);
    let first = dot(bitcast<vec3u>(vec3i(floor(point))), STRIDES) + vec4u(0u, STRIDES.x, STRIDES.y, STRIDES.x + STRIDES.y);
    let face = mix(scramble(first), scramble(first + STRIDES.z), share.z);
    let side = mix(face.xy, face.zw, share.y);
    return mix(side.x, side.y, share.x);
}

// The storm is leaving, away from the sun: slate there, and clearing to blue and gold behind you.
// Its clouds are a 3D layer over x, z and w.
fn shade_sky(direction: vec4f) -> vec3f {
    let sunward = saturate(0.5 + 0.5 * dot(direction, look().sun));
    let low = square(square(1.0 - direction.y));
    let day = 0.35 + 0.65 * look().sunlight.g;
    let clear = mix(vec3f(0.07, 0.19, 0.5), vec3f(0.36, 0.5, 0.66), low) * day;

    let layer = direction.xzw * (1.0 / (direction.y + 0.22)) + vec3f(7.3, 2.1, 4.6) + look().weather;
    let billow = value_noise(layer * 3.1 + 9.0) * 0.62 + value_noise(layer * 7.3) * 0.26 + value_noise(layer * 16.0) * 0.12;
    let thickness = value_noise(layer * 1.15) * 0.62 + billow * 0.38 + 0.36 - 0.62 * sunward - 0.12 * direction.y;
    let slate = mix(vec3f(0.06, 0.082, 0.15), vec3f(0.115, 0.135, 0.215), billow) * day;
    let cloud = mix(look().sunlight * vec3f(0.62, 0.6, 0.72) + 0.06, slate, ease((thickness - 0.33) * 3.0));
    let above = mix(clear, cloud, ease((thickness - 0.3) * 6.0));

    // Far rain hides the clouds near the horizon, so that hills can fade into a plain sky.
    let veil = mix(vec3f(0.1, 0.13, 0.21), vec3f(0.3, 0.36, 0.45), sunward) * day + look().sunlight * ((0.1 + 0.32 * square(sunward)) * square(low));
    let sky = mix(veil, above, ease(direction.y * 3.0 - 0.12));
    return mix(sky, look().sunlight * 0.85 + 0.12, 0.75 * pow(sunward, 22.0));
}

fn through_air(colour: vec3f, air: Air) -> vec3f {
    // The haze is complete exactly at the view's end, so the land has no edge.
    let ends = vec2f(air.start, air.end) * look().per_view;
    let left = 1.0 - ends * ends * (0.55 + 0.45 * ends * ends);
    let clearness = left.y / max(left.x, 1e-4);

    // The bows are as bright as the sunlit rain is deep. None falls close by.
    let sunward = dot(air.direction, look().sun);
    let bow = textureSampleLevel(bows, filtered, vec2f(sqrt(max(0.5 + 0.5 * sunward, 0.0)), 0.5), 0.0).rgb * BOW_RANGE - BOW_FLOOR;
    let past = saturate((ends - 0.06) * (1.0 / 0.94));
    let rain = past * (2.0 - past);
    let lit = (rain.y - rain.x) * (0.12 + 0.88 * air.sunlit);

    // In 4D the sun is a ball, and your slice cuts it in a disc.
    let away = sqrt(max(0.5 - 0.5 * sunward, 0.0));
    let covered = saturate(0.5 + 2.0 * (SUN_SIZE - away) / look().pixel_size);
    let disc = select(0.0, 6.0 * square(covered), air.open);
    let glow = 0.0009 / (square(away) + 0.0006) * select(square(1.0 - clearness) * air.sunlit, 1.0, air.open);
    return max(mix(air.sky, colour, clearness) + (look().sunlight * 0.75 + 0.2) * (bow * (1.1 * lit) + disc + glow), vec3f(0.0));
}

fn finish(colour: vec3f, pixel: vec2f) -> vec3f {
    // Bright light rolls off as a whole, which keeps its hue; only the sun is bright enough to whiten.
    let peak = max(colour.r, max(colour.g, colour.b));
    return sqrt((colour + max(peak - 1.5, 0.0)) * (1.1 * inverseSqrt(1.0 + 0.9 * peak * peak)));
}
