// Grass, flowers, earth, strata, stone and snow.

// Teal, violet, rose and gold, round and round with the distance in w.
fn fae_tint(offset: f32) -> vec3f {
    let weights = saturate(1.0 - abs(fract(offset * (1.0 / 72.0) - vec4f(0.12, 0.37, 0.62, 0.87) + 0.5) - 0.5) * 4.0);
    return mat4x3f(0.03, 0.42, 0.4, 0.27, 0.13, 0.62, 0.7, 0.14, 0.3, 0.72, 0.46, 0.06) * weights;
}

fn shade_ground(ground: GroundHit) -> vec3f {
    let random = scramble(vec4u(dot(bitcast<vec3u>(ground.column.xzw), STRIDES) + u32(ground.column.y) * 0x27d4eb2fu) + vec4u(0u, STRIDES));
    let within = ground.point - ground.hit.seed;
    // As cells shrink to a few pixels their own facets and colours give way to the land's smooth shape.
    let cell_pixels = 1.0 / (ground.hit.distance * look().pixel_size);
    let breadth = saturate(0.4 * ground.facet_pixels - 0.1);
    let detail = ease(cell_pixels * 0.13 - 0.12);
    let blend = mix(ground.slope, ground.hit.normal, detail * (0.4 + 0.6 * breadth) * (1.0 - 0.3 * look().foam));
    let normal = blend * inverseSqrt(dot(blend, blend));
    let variety = (random.x - 0.5) * detail;

    let level = f32(ground.column.y) + 0.5 + 3.0 * variety;
    let lush = mix(vec3f(0.055, 0.18, 0.03), vec3f(0.16, 0.23, 0.04), saturate(0.07 * (level - 16.0) - 0.25 * ground.hollow + 0.25));
    let stratum = abs(fract(ground.altitude * 0.21) - 0.5) + abs(fract(ground.altitude * 0.53) - 0.5) * detail;
    let sandstone = mix(vec3f(0.25, 0.085, 0.04), vec3f(0.46, 0.29, 0.16), stratum);
    let stone = vec3f(0.165, 0.165, 0.19) * (0.8 + 0.4 * stratum);
    let high = saturate(level * 0.5 - 14.5);
    let side = mix(mix(vec3f(0.125, 0.075, 0.04), sandstone, saturate(level * 0.5 - 9.5)), stone, high);
    var top = mix(lush, stone * 1.1, saturate(level * 0.25 - 7.5));
    top = mix(vec3f(0.4, 0.33, 0.19), top, saturate(ground.altitude - WATER - 0.3 + look().foam * 0.3));
    let snow = saturate(level * 0.5 - 21.5);
    top = mix(top, vec3f(0.72, 0.76, 0.84), snow);

    // Turf covers what is level enough, and hangs a little over the edge of a step.
    let flat = mix(normal.y, ground.slope.y, 0.6 * look().foam);
    let lip = saturate((within.y - 0.2 + 0.2 * random.w) * cell_pixels) * select(0.0, detail, ground.depth < 1.0 && look().foam == 0.0);
    let turf = max(ease((flat - 0.62 + 0.3 * saturate(5.5 - 0.25 * level) + 0.3 * snow) * 4.5), lip * (1.0 - high));
    var paint = mix(side, top, turf) * (1.0 + 0.3 * variety);

    // A flower is a small ball in x, z and w, so it swells and shrinks as your slice passes through it.
    let spot = (within.xzw - (random.yzw - 0.5) * vec3f(0.6, 0.6, 0.3)) * vec3f(1.0, 1.0, 0.35);
    let petal = 0.17 - length(spot) - 0.45 * min(abs(spot.x), abs(spot.y));
    let blooms = random.x > 0.84 && ground.hit.normal.y > 0.6 && level < 29.0 && ground.altitude > WATER + 0.9;
    let hue = select(select(vec3f(0.85, 0.8, 0.75), vec3f(0.9, 0.6, 0.04), random.x > 0.9), vec3f(0.75, 0.12, 0.36), random.x > 0.95);
    paint = mix(paint, mix(hue, vec3f(0.7, 0.33, 0.02), saturate((petal - 0.11) * cell_pixels)), select(0.0, saturate(petal * cell_pixels * 0.6) * turf, blooms));

    let tint = look().fae * 0.7 * ease(abs(ground.point.w) * 0.05 - 0.05);
    paint = mix(paint, fae_tint(ground.point.w) * (0.35 + 1.5 * paint.g), tint);

    // A seam is a twentieth of a column wide, and fades when that is less than a pixel.
    let half_seam = 0.03 * ground.facet_pixels;
    let seam = saturate(half_seam + 0.9 - ground.seam_pixels) * min(half_seam, 1.0) * breadth;
    let open = saturate(1.0 - 0.5 * saturate(ground.crease + 0.25 - 0.1 * look().foam) * detail - 0.16 * clamp(ground.hollow + 0.5, 0.0, 2.5));
    // A low sun would burn out the walls that face it and leave the tops dark, with no shadows to be seen on
    // them. The curve gives the tops their share.
    let facing = saturate(dot(normal, look().sun));
    let direct = sqrt(facing) * (0.82 - 0.17 * facing) * ground.sunlight;
    let ambient = mix(vec3f(0.17, 0.16, 0.17), vec3f(0.3, 0.41, 0.62), 0.5 + 0.5 * normal.y) * (0.85 + 0.4 * look().sunlight.g);
    return paint * (1.0 - 0.3 * seam) * (look().sunlight * (2.3 * direct * (0.4 + 0.6 * open)) + ambient * square(open));
}
