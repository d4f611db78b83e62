// Tubes and solid cells.

const EMBER = vec3f(1.0, 0.3, 0.035);
const MOLTEN = vec3f(1.7, 1.05, 0.25);

// 1 within half a cell, and 0 beyond one.
fn heat(distance: f32) -> f32 {
    return ease(1.75 - 1.6 * distance * look().scale);
}

// A highlight round `alignment` = 1 with a soft edge, like a lamp seen in something wet.
fn gleam(alignment: f32, width: f32) -> f32 {
    return square(saturate(1.0 - (1.0 - alignment) * (1.0 / width)));
}

fn shade_tube(hit: TubeHit) -> vec3f {
    // Near a joint the normal leans toward that of a ball about the joint. All the tubes that meet
    // there agree on that, so the creases between them shade as one smooth casting.
    let half = 0.5 * hit.length * look().per_tube_radius;
    let past_middle = dot(hit.point - hit.start, hit.axis) * look().per_tube_radius - half;
    let to_joint = half - abs(past_middle);
    let lean = min(min(to_joint, 0.8 * square(saturate(1.3 - 0.4 * to_joint))), 2.0 * abs(past_middle));
    let normal = unit(hit.normal + hit.axis * select(lean, -lean, past_middle > 0.0));

    let facing = saturate(-dot(normal, hit.direction));
    let lit = dot(normal, KEY);
    let shine = dot(hit.direction, KEY) + 2.0 * facing * lit;
    let key = square(square(0.62 + 0.38 * lit));
    let rim = square(1.0 - facing) * saturate(0.35 - lit);

    // Colour tells distance: amber, then pale, then the phase's own, then its haze.
    let warmth = heat(hit.distance);
    let paint = mix(mix(look().near, look().far, ease(0.6 * hit.distance - 0.42)), EMBER, saturate(warmth * vec3f(2.0, 1.05, 1.9)));
    let glow = square(square(facing)) * saturate(1.1 - 2.0 * hit.distance * look().scale);
    var colour = paint * (key * (0.45 + 1.2 * facing)) + glow * mix(EMBER, MOLTEN, glow) + mix(look().far, vec3f(0.9, 0.08, 0.02), warmth) * (0.09 + 1.2 * rim);
    // On a thin tube the highlight widens and dims, so that it never falls between pixels.
    let width = 0.06 + 3.0 * square(hit.distance * look().pixel_size * look().per_tube_radius);
    colour += (0.066 / width * gleam(shine, width) + 0.1 * gleam(shine, 0.7)) * (0.5 * paint + 0.7);
    return in_haze(colour, hit.direction, hit.distance);
}

// A cut stone: a flat table, and a bevel that falls into shade under the tubes.
fn shade_wall(hit: WallHit) -> vec3f {
    let pixels = length(hit.inward) * hit.distance * look().pixel_size / max(-dot(hit.normal, hit.direction), 0.1);
    let bevel = saturate(0.5 + (0.5 - hit.inset) / (1.5 * pixels));
    let normal = unit(hit.normal - unit(hit.inward) * (0.5 * bevel));
    let key = square(0.5 + 0.5 * dot(normal, KEY));
    // A maze's wall brings its own colour.
    let paint = select(CRIMSON * (0.8 + 0.004 * hit.cell.w), hit.cell.rgb, hit.cell.w < 0.0);
    let colour = paint * (0.16 + 0.8 * key) + (paint + 0.3) * (0.35 * gleam(dot(reflect(hit.direction, normal), KEY), 0.6));
    let hot = EMBER * (0.5 * square(square(heat(hit.distance + 0.25))));
    return in_haze((colour + hot) * (0.15 + 0.85 * ease(1.8 * hit.inset)), hit.direction, hit.distance);
}
