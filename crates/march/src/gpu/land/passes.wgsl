// The land's passes. horizon.rs describes the table of spans.

const march_AIR_SAMPLES = 10;

// The sky, and the sunlit share of the air up to the ground. A ray that meets a lake goes on mirrored.
@fragment
fn march_air(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let direction = march_to_world(march_unit(march_level_ray(position.xy * march_land.air_stride)));
    var open = 1.0;
    var sums = vec2f(0.02);
    for (var sample = 0; sample < march_AIR_SAMPLES; sample++) {
        let point = direction * (march_land.distance * (f32(sample) + 0.5) / f32(march_AIR_SAMPLES));
        let altitude = march_land.water + abs(march_altitude() + point.y - march_land.water);
        let clear = saturate((altitude - march_smooth_heights(point)) * 0.14 + vec2f(0.6, 1.0));
        open *= clear.y;
        sums += vec2f(clear.x, 1.0) * open;
    }
    return vec4f(sqrt(saturate(shade_sky(vec4f(direction.x, abs(direction.y), direction.zw)))), sums.x / sums.y);
}

fn march_air_at(position: vec2f) -> vec4f {
    let sample = textureSampleLevel(march_air_layer, march_sampler, position * march_land.air_texel, 0.0);
    return vec4f(sample.rgb * sample.rgb, sample.a);
}

// A corner of a rectangle of the picture, given as shares from the top left.
fn march_rectangle(index: u32, low: vec2f, high: vec2f) -> vec4f {
    let place = mix(low, high, vec2f(vec2u(0x32u, 0x2cu) >> vec2u(index % 6u) & vec2u(1u)));
    return vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.5, 1.0);
}

@vertex
fn march_skyline(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let column = index / 6u;
    let sides = vec2f(vec2u(column, column + 1u)) / f32(march_COLUMNS);
    return march_rectangle(index, vec2f(sides.x, march_land.clear_sky[column / 4u][column % 4u]), vec2f(sides.y, 1.0));
}

@vertex
fn march_below_level(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let level = 0.5 + 0.5 * march_land.pitch.x / (max(march_land.pitch.y, 1e-6) * march_land.tan_half.y);
    return march_rectangle(index, vec2f(0.0, select(1.0, saturate(level), march_altitude() >= march_land.water)), vec2f(1.0));
}

@vertex
fn march_backdrop(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return march_rectangle(index, vec2f(0.0), vec2f(1.0));
}

// Where a unit ray from the eye, or from its mirror image, can touch the ground.
fn march_look_up(level: vec3f, mirrored: bool) -> vec4f {
    let share = level.x / max(abs(level.x) + abs(level.z), 1e-30);
    let bearing = select(share, select(-2.0, 2.0, level.x >= 0.0) - share, level.z < 0.0);
    let wedge = clamp(i32((bearing * march_land.per_bearing + 1.0) * f32(march_BEARINGS / 2)), 0, march_BEARINGS - 1);
    let run = max(length(level.xz), 1e-12);
    let row = min(i32((level.y / (march_SLOPE_KNEE * run + abs(level.y)) + 1.0) * f32(march_ROWS / 2)), march_ROWS - 1);
    let packed = textureLoad(march_spans, vec2i(row + select(0, march_MIRROR_ROWS, mirrored), wedge), 0).x;
    return vec4f(vec4i((vec4u(packed) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) * (march_land.distance / (march_BINS * run));
}

struct MarchSeen {
    colour: vec3f,
    coverage: f32,
    outward: vec2f,
}

// Shades a walk's end. `flip` is −1 for the mirrored eye, and `depth` is the hit's distance along the gaze.
fn march_shade_stop(origin: vec4f, direction: vec4f, stop: MarchStop, flip: f32, depth: f32) -> MarchSeen {
    let hit = march_hit(origin, direction, stop, march_land.heading[3]);
    let point = origin - march_land.eye + direction * stop.distance;

    // How the point moves over the facet for a pixel right and a pixel up.
    let right = march_to_world(vec3f(1.0, 0.0, 0.0));
    let up = march_to_world(vec3f(0.0, march_land.pitch.y * flip, -march_land.pitch.x));
    let back = direction * (1.0 / min(dot(hit.normal, direction), -1e-4));
    let per_right = right - back * dot(hit.normal, right);
    let per_up = up - back * dot(hit.normal, up);
    let within = march_just_within(origin, direction, stop, hit.normal);
    let rim = march_rim(within, march_squared_dots(per_right) + march_squared_dots(per_up));
    let seam_pixels = sqrt(rim.least) / (depth * march_land.pixel_size);
    let outward = vec2f(dot(rim.step, per_right), dot(rim.step, per_up)) * sign(dot(rim.step, within));

    let column = march_column(stop.seed);
    let relief = (textureLoad(march_relief, column.xzw, 0) * 255.0 - 128.0) / march_RELIEF_SCALE;
    let slope = vec4f(-relief.x, 1.0, -relief.yz);
    let altitude = march_altitude() + point.y;
    let above = altitude - march_smooth_heights(point + hit.normal * 0.4);
    let sunlight = smoothstep(-0.45 - 1.1 * march_OVERHANG, 0.1 - 0.1 * march_OVERHANG, above.x);
    let ground = GroundHit(
        hit, point, direction, altitude, column, seam_pixels, sunlight, -above.y, relief.w, slope * inverseSqrt(dot(slope, slope)),
    );
    let steepest = max(abs(outward.x), abs(outward.y));
    return MarchSeen(shade_ground(ground), max(seam_pixels * length(outward) / max(steepest, 1e-12), march_land.least_coverage), outward);
}

fn march_shown(colour: vec3f, position: vec2f, seen: MarchSeen, distance: f32) -> vec4f {
    return march_with_edge(finish(colour, position), seen.coverage, seen.outward, sqrt(distance / march_land.distance));
}

@fragment
fn march_ground(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = march_level_ray(position.xy);
    let shrink = inverseSqrt(dot(ray, ray));
    let direction = march_to_world(ray * shrink);
    let limit = min(march_land.distance, march_to_water(march_altitude(), direction.y));
    let stop = march_walk(march_land.eye, direction, min(march_look_up(ray * shrink, false), vec4f(limit)));
    if stop.distance < 0.0 {
        discard;
    }
    let seen = march_shade_stop(march_land.eye, direction, stop, 1.0, stop.distance * shrink);
    let air = march_air_at(position.xy);
    return march_shown(through_air(seen.colour, Air(direction, 0.0, stop.distance, false, air.a, air.rgb)), position.xy, seen, stop.distance);
}

@fragment
fn march_lake(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = march_level_ray(position.xy);
    let shrink = inverseSqrt(dot(ray, ray));
    let level = ray * shrink;
    let direction = march_to_world(level);
    let distance = march_to_water(march_altitude(), direction.y);
    if distance > march_land.distance {
        discard;
    }
    let point = direction * distance;

    // A ripple only raises or lowers the mirrored ray, so it keeps its bearing and still comes from the mirrored eye.
    let above = march_altitude() - march_land.water;
    let mirrored = march_unit(vec3f(level.x, max(ripple(point, distance) - level.y, 1e-4), level.z));
    let onward = march_to_world(mirrored);
    let origin = march_land.eye - vec4f(0.0, 2.0 * above, 0.0, 0.0);
    let start = min((above + 2e-3) / mirrored.y, march_land.distance);
    let stop = march_walk(origin, onward, clamp(march_look_up(mirrored, true), vec4f(start), vec4f(march_land.distance)));
    let open = stop.distance < 0.0;
    let end = select(stop.distance, march_land.distance, open);
    var seen = march_shade_stop(origin, onward, MarchStop(end, stop.seed, stop.step), -1.0, end * shrink);
    seen.coverage = select(seen.coverage, 1.0, open);

    let air = march_air_at(position.xy);
    let reflection = through_air(select(seen.colour, air.rgb, open), Air(onward, min(distance, end), end, open, air.a, air.rgb));
    let heights = march_land.water - march_smooth_heights(point);
    let colour = shade_water(WaterHit(point, distance, direction, heights.y, smoothstep(-0.8, 0.4, heights.x), reflection));
    return march_shown(through_air(colour, Air(direction, 0.0, distance, false, air.a, air.rgb)), position.xy, seen, end);
}

@fragment
fn march_sky(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let air = march_air_at(position.xy);
    let direction = march_to_world(march_unit(march_level_ray(position.xy)));
    let colour = through_air(air.rgb, Air(direction, 0.0, march_land.distance, true, air.a, air.rgb));
    return march_with_edge(finish(colour, position.xy), 1.0, vec2f(0.0), 1.0);
}

@fragment
fn march_smooth(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return march_for_target(march_blend_edge(march_colours, vec2i(position.xy), march_land.last_pixel));
}
