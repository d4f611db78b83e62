// Lakes.

// The waves' lengths divide the land's period, so they wrap with it. They flatten before they get
// finer than a pixel.
fn ripple(point: vec4f, distance: f32) -> f32 {
    let place = (look().eye + point).xzw * (1.0 / 64.0);
    let turns = place * mat3x3f(9.0, 31.0, 7.0, -21.0, 43.0, -12.0, 37.0, 57.0, 19.0) + look().eye.y * vec3f(0.35, -0.45, 0.6);
    let t = abs(fract(turns) * 2.0 - 1.0);
    let waves = dot(t * t * (3.0 - 2.0 * t) - 0.5, vec3f(0.5, 0.35, 0.2));
    return 0.016 * waves * ease(1.2 - 0.6 * distance * distance * look().pixel_size / max(-point.y, 0.1));
}

fn shade_water(water: WaterHit) -> vec3f {
    let shallows = square(saturate(1.0 - water.depth * 0.3));
    let body = mix(vec3f(0.004, 0.035, 0.05), vec3f(0.09, 0.17, 0.11), shallows) * (0.45 + look().sunlight * water.sunlight);
    // Fresnel's rise toward the horizon, from a higher floor than real water's.
    let glancing = 1.0 + water.direction.y;
    return mix(body, water.mirrored, 0.12 + 0.83 * glancing * glancing * sqrt(glancing));
}
