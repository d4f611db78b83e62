// Tubes and solid cells.

const EMBER = vec3f(1.0, 0.36, 0.07);

// 0 beyond a cell or so, and 1 on touching.
fn heat(distance: f32) -> f32 {
    return 1.0 - smoothstep(0.15, 1.15, distance * look.scale);
}

// A highlight round `alignment` = 1 with a soft edge, like a lamp seen in something wet.
fn gleam(alignment: f32, width: f32) -> f32 {
    return square(saturate(1.0 - (1.0 - alignment) / width));
}

fn shade_tube(hit: TubeHit) -> vec3f {
    // Near a joint the normal leans toward that of a ball about the joint. All the tubes that meet
    // there agree on that, so the creases between them shade as one smooth casting.
    let from_start = hit.point - hit.start;
    let along = dot(from_start, hit.axis);
    let flare = min(2.6 * look.tube_radius, 0.5 * hit.length);
    let to_ends = vec2f(along, hit.length - along);
    let lean = max(to_ends, vec2f(0.0)) * (1.0 - smoothstep(vec2f(0.3 * flare), vec2f(flare), to_ends));
    let normal = normalize(hit.normal * look.tube_radius + hit.axis * (lean.x - lean.y));

    let facing = saturate(-dot(normal, hit.direction));
    let mirrored = reflect(hit.direction, normal);
    let warmth = heat(hit.distance);
    let key = square(0.5 + 0.5 * dot(normal, KEY));
    let fill = square(saturate(0.3 + 0.7 * dot(normal, FILL)));
    let rim = square(square(1.0 - facing));

    let paint = mix(look.mood.tube, EMBER, saturate(1.4 * warmth));
    var colour = paint * (look.mood.glow * 0.3 + key * key * 0.85 + look.mood.rim * fill * 0.22);
    colour += gleam(dot(mirrored, KEY), 0.14) * 1.5 + look.mood.rim * gleam(dot(mirrored, FILL), 0.3) * 0.3;
    colour += mix(look.mood.rim, EMBER, warmth) * rim * 0.55;
    colour = colour * lamplight(hit.distance) + look.mood.dark * 0.6;
    colour += EMBER * (square(warmth) * (0.1 + 1.1 * square(facing)));
    return in_haze(colour, hit.direction, hit.distance);
}

// A cut stone: a flat table, and a bevel that falls into shade under the tubes.
fn shade_wall(hit: WallHit) -> vec3f {
    let bevel = 1.0 - smoothstep(0.42, 0.46, hit.inset);
    let normal = normalize(hit.normal - normalize(hit.inward) * (0.45 * bevel));
    let key = square(0.5 + 0.5 * dot(normal, KEY));
    let shade = 0.25 + 0.75 * smoothstep(0.0, 0.5, hit.inset);
    let paint = look.mood.solid * (0.75 + 0.5 * hit.cell.x);
    var colour = paint * (0.12 + 0.9 * key) + gleam(dot(reflect(hit.direction, normal), KEY), 0.5) * 0.22;
    colour = colour * (0.2 + 0.8 * lamplight(hit.distance)) + EMBER * (square(heat(hit.distance)) * 0.45);
    return in_haze(colour * shade, hit.direction, hit.distance);
}
