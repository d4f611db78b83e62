// Clay islands in a calm sea. The first column of `constants` is the sun.

fn shade_sky(direction: vec4f) -> vec3f { return mix(vec3f(0.7, 0.62, 0.55), vec3f(0.15, 0.35, 0.7), direction.y); }

fn shade_ground(ground: GroundHit) -> vec3f {
    let clay = mix(vec3f(0.5, 0.2, 0.1), vec3f(0.8, 0.7, 0.5), (ground.altitude - 11.0) / 12.0);
    return clay * (vec3f(0.15, 0.2, 0.3) + saturate(dot(ground.hit.normal, constants[0])) * ground.sunlight);
}

fn ripple(point: vec4f, distance: f32) -> f32 { return 0.0; }

fn shade_water(water: WaterHit) -> vec3f { return mix(vec3f(0.0, 0.08, 0.12), water.mirrored, 0.4); }

fn through_air(colour: vec3f, air: Air) -> vec3f {
    let share = (air.end - air.start) / max(150.0 - air.start, 1e-3);
    return mix(colour, air.sky, share * share);
}

fn finish(colour: vec3f, pixel: vec2f) -> vec3f { return sqrt(colour); }
