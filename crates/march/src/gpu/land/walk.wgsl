// The walk from cell to cell. `march_dots` gives a vector's products with the grain's facets, four to a
// column; groups beyond `march_GROUPS` fold away. Positions here count from the anchor.

struct MarchChoice {
    least: f32,
    step: vec4f,
}

fn march_choose_from(choice: MarchChoice, values: vec4f, steps: mat4x4f) -> MarchChoice {
    let first = min(values.x, values.y);
    let second = min(values.z, values.w);
    let step = select(select(steps[0], steps[1], values.y < values.x), select(steps[2], steps[3], values.w < values.z), second < first);
    let least = min(first, second);
    return MarchChoice(min(least, choice.least), select(choice.step, step, least < choice.least));
}

// The least of a value for each facet, and that facet's step.
fn march_choose(values: mat4x4f) -> MarchChoice {
    var choice = march_choose_from(MarchChoice(3e38, vec4f(0.0)), values[0], march_STEPS_0);
    if march_GROUPS > 1 { choice = march_choose_from(choice, values[1], march_STEPS_1); }
    if march_GROUPS > 2 { choice = march_choose_from(choice, values[2], march_STEPS_2); }
    if march_GROUPS > 3 { choice = march_choose_from(choice, values[3], march_STEPS_3); }
    return choice;
}

fn march_times(a: mat4x4f, b: mat4x4f) -> mat4x4f {
    return mat4x4f(a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]);
}

fn march_abs(a: mat4x4f) -> mat4x4f {
    return mat4x4f(abs(a[0]), abs(a[1]), abs(a[2]), abs(a[3]));
}

// How far inside each pair of facets a point is, times the length of their step.
fn march_gaps(within: vec4f) -> mat4x4f {
    return march_OFFSETS - march_abs(march_dots(within));
}

// The seed of the cell that holds a point: by rounding, and then across any facet that it is beyond.
fn march_seed_at(point: vec4f) -> vec4f {
    if march_GROUPS == 1 {
        return round(point);
    }
    var seed = march_BASIS * round(march_INVERSE * point);
    for (var count = 0; count < 8; count++) {
        let worst = march_choose(march_gaps(point - seed));
        if worst.least >= 0.0 {
            break;
        }
        seed += worst.step * sign(dot(worst.step, point - seed));
    }
    return seed;
}

// How far a seed lies under the ground of its column.
fn march_depth(seed: vec4f) -> f32 {
    var height = round(textureSampleLevel(march_heights, march_nearest, march_column_place(seed), 0.0).x * 255.0);
    if march_GROUPS > 1 {
        height = select(height, min(height, max(march_land.water - march_FOAM_BED, 0.0)), height < march_land.water);
    }
    return height - (march_land.anchor.y + seed.y);
}

// A ray that runs along a pair of facets, to within rounding, never reaches them.
fn march_pace(closing: vec4f) -> vec4f {
    return select(1.0 / closing, vec4f(0.0), abs(closing) < vec4f(1e-6));
}

fn march_lead(pace: vec4f, offsets: vec4f) -> vec4f {
    return select(offsets * abs(pace), vec4f(1e30), pace == vec4f(0.0));
}

struct MarchStop {
    distance: f32, // negative if no ground was met
    seed: vec4f,
    step: vec4f,   // the step into that cell
    depth: f32,
}

// The first ground on the ray from `spans.x` to `spans.y`, or else from `spans.z` to `spans.w`.
fn march_walk(origin: vec4f, direction: vec4f, spans: vec4f) -> MarchStop {
    let closing = march_dots(direction);
    let pace = mat4x4f(march_pace(closing[0]), march_pace(closing[1]), march_pace(closing[2]), march_pace(closing[3]));
    let lead = mat4x4f(
        march_lead(pace[0], march_OFFSETS[0]),
        march_lead(pace[1], march_OFFSETS[1]),
        march_lead(pace[2], march_OFFSETS[2]),
        march_lead(pace[3], march_OFFSETS[3]),
    );
    var left = select(spans, vec4f(spans.zw, 0.0, 0.0), spans.x >= spans.y);
    var seed: vec4f;
    var step = direction;
    var depth: f32;
    var distance = 3e38;
    loop {
        seed = march_seed_at(origin + direction * left.x);
        distance = select(3e38, left.x, left.x < left.y);
        // A ray that is not a number could go round for ever.
        var steps = 0;
        loop {
            depth = march_depth(seed);
            if distance > left.y || depth > 0.0 {
                break;
            }
            let exit = march_choose(lead + march_times(pace, march_dots(seed - origin)));
            step = select(-exit.step, exit.step, dot(exit.step, direction) > 0.0);
            seed += step;
            distance = exit.least;
            continuing {
                steps++;
                break if distance > left.y || steps > 8192;
            }
        }
        if distance <= left.y || left.z >= left.w {
            break;
        }
        left = vec4f(left.zw, 0.0, 0.0);
    }
    return MarchStop(select(-1.0, max(distance, 0.0), distance <= left.y), seed, step, depth);
}

// A facet of no size is far away, even from a point that lies on it.
fn march_squared_ratio(gaps: vec4f, sizes: vec4f) -> vec4f {
    return (gaps * gaps + 1e-12) / (sizes + 1e-20);
}

// The facet whose rim is nearest to a point of a cell's surface, by a measure that gives each facet's
// step the squared size `sizes`. `least` is the squared distance.
fn march_rim(within: vec4f, sizes: mat4x4f) -> MarchChoice {
    let gaps = march_gaps(within);
    return march_choose(mat4x4f(
        march_squared_ratio(gaps[0], sizes[0]),
        march_squared_ratio(gaps[1], sizes[1]),
        march_squared_ratio(gaps[2], sizes[2]),
        march_squared_ratio(gaps[3], sizes[3]),
    ));
}

fn march_squared_dots(v: vec4f) -> mat4x4f {
    return march_times(march_dots(v), march_dots(v));
}

fn march_or_zero(sizes: vec4f) -> vec4f {
    return select(sizes, vec4f(0.0), sizes < vec4f(1e-5));
}

// A point just under the surface, where the facet that was hit is not itself the nearest rim.
fn march_just_within(origin: vec4f, direction: vec4f, stop: MarchStop, normal: vec4f) -> vec4f {
    return origin - stop.seed + direction * stop.distance - normal * (2e-5 + 2e-6 * stop.distance);
}

// Seams are measured square to `ana`, unless that is zero.
fn march_hit(origin: vec4f, direction: vec4f, stop: MarchStop, ana: vec4f) -> LandHit {
    let normal = -stop.step * inverseSqrt(dot(stop.step, stop.step));
    let sizes = march_OFFSETS * 2.0 - march_squared_dots(ana) - march_squared_dots(normalize(normal - ana * dot(normal, ana)));
    let along = mat4x4f(march_or_zero(sizes[0]), march_or_zero(sizes[1]), march_or_zero(sizes[2]), march_or_zero(sizes[3]));
    let rim = march_rim(march_just_within(origin, direction, stop, normal), along);
    return LandHit(stop.distance, normal, stop.seed - march_land.eye, false, sqrt(rim.least));
}

// How far it is to the water, or 1e30. A little more, so that ground level with the water is dry.
fn march_to_water(altitude: f32, rise: f32) -> f32 {
    return select(1e30, (march_land.water - altitude - 2e-5) / rise * 1.000002, rise < 0.0 && altitude >= march_land.water);
}

fn march_ray(origin: vec4f, direction: vec4f, farthest: f32) -> LandHit {
    let limit = min(farthest, 1024.0);
    let altitude = march_altitude() + origin.y;
    let to_water = march_to_water(altitude, direction.y);
    // Only the part of the ray under the highest ground is walked.
    let headroom = march_land.highest + march_OVERHANG + 0.01 - altitude;
    let to_top = headroom / select(direction.y, 1e-12, abs(direction.y) < 1e-12);
    let span = select(vec2f(0.0, to_top), vec2f(max(to_top, 0.0), limit), direction.y < -1e-12);
    let stop = march_walk(march_land.eye + origin, direction, vec4f(span.x, min(span.y, min(limit, to_water)), 0.0, 0.0));
    if stop.distance < 0.0 && to_water <= limit {
        return LandHit(to_water, vec4f(0.0, 1.0, 0.0, 0.0), vec4f(0.0), true, 0.0);
    }
    return march_hit(march_land.eye + origin, direction, stop, vec4f(0.0));
}
