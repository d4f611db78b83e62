// The land's passes. horizon.rs describes the table of spans.

const march_AIR_SAMPLES = 10;

// The sky, and the sunlit share of the air up to the ground. A ray that meets a lake goes on mirrored.
@fragment
fn march_air(pixel: MarchPixel) -> @location(0) vec4f {
    let direction = march_to_world(march_unit(march_level_ray(march_receive(pixel) * march_uniforms.air_stride)));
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
    let sample = textureSampleLevel(march_air_layer, march_linear, position * march_land.air_texel, 0.0);
    return vec4f(sample.rgb * sample.rgb, sample.a);
}

@vertex
fn march_screen(@builtin(vertex_index) index: u32) -> MarchPixel {
    return march_send(march_cover(index));
}

// A corner of a rectangle of the picture, given as shares from the top left.
fn march_rectangle(index: u32, low: vec2f, high: vec2f) -> MarchPixel {
    let place = mix(low, high, vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)));
    return march_send(vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.5, 1.0));
}

@vertex
fn march_over_ground(@builtin(vertex_index) index: u32) -> MarchPixel {
    let column = index / 12u;
    let sides = vec2f(vec2u(column, column + 1u)) / f32(march_COLUMNS);
    let stretches = march_uniforms.ground[column];
    let stretch = select(stretches.xy, stretches.zw, index % 12u >= 6u);
    return march_rectangle(index, vec2f(sides.x, stretch.x), vec2f(sides.y, stretch.y));
}

// Reaches a little above level, for the lakes' layer, whose samples stand a little off the pixels.
@vertex
fn march_below_level(@builtin(vertex_index) index: u32) -> MarchPixel {
    _ = march_receive(march_send(vec4f(0.0)));
    let level = 0.5 + 0.5 * march_land.pitch.x / (max(march_land.pitch.y, 1e-6) * march_land.tan_half.y);
    return march_rectangle(index, vec2f(0.0, saturate(level - 3.0 * march_land.texel.y)), vec2f(1.0));
}

// Where a unit ray from the eye, or from its mirror image, can touch the ground.
fn march_look_up(level: vec3f, mirrored: bool) -> vec4f {
    let share = level.x / max(abs(level.x) + abs(level.z), 1e-30);
    let bearing = select(share, select(-2.0, 2.0, level.x >= 0.0) - share, level.z < 0.0);
    let run = max(length(level.xz), 1e-12);
    let row = min((level.y / (march_SLOPE_KNEE * run + abs(level.y)) + 1.0) * f32(march_ROWS / 2), f32(march_ROWS) - 0.5);
    let place = vec2f((row + select(0.0, f32(march_MIRROR_ROWS), mirrored)) * (1.0 / f32(march_ROWS + march_MIRROR_ROWS)), 0.5 + 0.5 * bearing * march_land.per_bearing);
    return textureSampleLevel(march_spans, march_nearest, place, 0.0) * (march_land.distance * (255.0 / march_BINS) / run);
}

struct MarchSeen {
    colour: vec3f,
    coverage: f32,
    outward: vec2f,
}

// Shades a walk's end. `flip` is −1 for the mirrored eye, and `depth` is the hit's distance along the gaze.
fn march_shade_stop(origin: vec4f, direction: vec4f, stop: MarchStop, flip: f32, depth: f32) -> MarchSeen {
    let hit = march_hit(origin, direction, stop, vec4f(march_land.ana.x, 0.0, march_land.ana.yz));
    let point = origin - march_land.eye + direction * stop.distance;

    // How the point moves over the facet for a pixel right and a pixel up.
    let right = march_to_world(vec3f(1.0, 0.0, 0.0));
    let up = march_to_world(vec3f(0.0, march_land.pitch.y * flip, -march_land.pitch.x));
    let back = direction * (1.0 / min(dot(hit.normal, direction), -1e-4));
    let per_right = right - back * dot(hit.normal, right);
    let per_up = up - back * dot(hit.normal, up);
    let within = march_just_within(origin, direction, stop, hit.normal);
    // Level edges take precedence at a corner: terraces are long, and a notch in one shows.
    let rim = march_rim(within, march_squared_dots(per_right * 0.3) + march_squared_dots(per_up));
    let per_column = 1.0 / (max(depth, 1e-6) * march_land.pixel_size);
        let facet_pixels = per_column * inverseSqrt(max(dot(per_right, per_right), dot(per_up, per_up)));
    let outward = vec2f(dot(rim.step, per_right), dot(rim.step, per_up)) * sign(dot(rim.step, within));
    let inside = max(0.5 * dot(rim.step, rim.step) - abs(dot(rim.step, within)), 0.0) * per_column;
    let seam_pixels = inside * inverseSqrt(dot(outward, outward) + 1e-20);

    let place = march_column_place(stop.seed);
    let across = vec3i(place * march_land.size);
    let column = vec4i(across.x, i32(floor(march_land.anchor.y + stop.seed.y)), across.yz);
    let relief = textureSampleLevel(march_relief, march_nearest, place, 0.0) * (255.0 / march_RELIEF_SCALE) - 128.0 / march_RELIEF_SCALE;
    let slope = vec4f(-relief.x, 1.0, -relief.yz);
    let altitude = march_altitude() + point.y;
    let above = altitude - march_smooth_heights(point + hit.normal * 0.4);
    let sunlight = smoothstep(-0.45 - 1.1 * march_OVERHANG, 0.1 - 0.1 * march_OVERHANG, above.x);
    let ground = GroundHit(
        hit, point, direction, altitude, column, seam_pixels, facet_pixels, stop.depth, sunlight, -above.y, relief.w,
        slope * inverseSqrt(dot(slope, slope)),
    );
    let steepest = max(abs(outward.x), abs(outward.y));
    return MarchSeen(shade_ground(ground), max(inside / max(steepest, 1e-12), march_land.least_coverage), outward);
}

@fragment
fn march_ground(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel);
    let ray = march_level_ray(position);
    let shrink = inverseSqrt(dot(ray, ray));
    let direction = march_to_world(ray * shrink);
    let limit = min(march_land.distance, march_to_water(march_altitude(), direction.y));
    let stop = march_walk(march_land.eye, direction, min(march_look_up(ray * shrink, false), vec4f(limit)));
    if stop.distance < 0.0 {
        discard;
    }
    let seen = march_shade_stop(march_land.eye, direction, stop, 1.0, stop.distance * shrink);
    let air = march_air_at(position);
    let colour = through_air(seen.colour, Air(direction, 0.0, stop.distance, false, air.a, air.rgb));
    // Alpha is never 0, which is what tells the lakes' pass that the pixel is taken.
    return march_with_edge(finish(colour, position), seen.coverage, seen.outward, 0.1 + sqrt(stop.distance / march_land.distance));
}

// Takes each sample of the lakes' layer whose pixels are all ground.
@fragment
fn march_dry(pixel: MarchPixel) -> @location(0) vec4f {
    let middle = march_receive(pixel) * march_uniforms.lake_stride * march_land.texel;
    let aside = vec4f(march_land.texel, -march_land.texel) * 0.25;
    let a = textureSampleLevel(march_colours, march_nearest, middle + aside.xy, 0.0).a;
    let b = textureSampleLevel(march_colours, march_nearest, middle + aside.xw, 0.0).a;
    let c = textureSampleLevel(march_colours, march_nearest, middle + aside.zy, 0.0).a;
    let d = textureSampleLevel(march_colours, march_nearest, middle + aside.zw, 0.0).a;
    if min(min(a, b), min(c, d)) == 0.0 {
        discard;
    }
    return vec4f(0.0);
}

@fragment
fn march_lake(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel) * march_uniforms.lake_stride;
    let ray = march_level_ray(position);
    let shrink = inverseSqrt(dot(ray, ray));
    let level = ray * shrink;
    let direction = march_to_world(level);
    let distance = min(march_to_water(march_altitude(), direction.y), march_land.distance);
    let point = direction * distance;

    // A ripple only raises or lowers the mirrored ray, so it keeps its bearing and still comes from the mirrored eye.
    let above = march_altitude() - march_land.water;
    let mirrored = march_unit(vec3f(level.x, max(ripple(point, distance) - level.y, 1e-4), level.z));
    let onward = march_to_world(mirrored);
    let origin = march_land.eye - vec4f(0.0, 2.0 * above, 0.0, 0.0);
    let start = min((above + 2e-3) / mirrored.y, march_land.distance);
    var stop = march_walk(origin, onward, clamp(march_look_up(mirrored, true), vec4f(start), vec4f(march_land.distance)));
    let open = stop.distance < 0.0;
    stop.distance = select(stop.distance, march_land.distance, open);
    let seen = march_shade_stop(origin, onward, stop, -1.0, stop.distance * shrink * march_uniforms.lake_stride);

    let air = march_air_at(position);
    let reflection = through_air(select(seen.colour, air.rgb, open), Air(onward, min(distance, stop.distance), stop.distance, open, air.a, air.rgb));
    let heights = march_land.water - march_smooth_heights(point);
    let colour = shade_water(WaterHit(point, distance, direction, heights.y, smoothstep(-0.8, 0.4, heights.x), reflection));
    return vec4f(finish(through_air(colour, Air(direction, 0.0, distance, false, air.a, air.rgb)), position), 1.0);
}

// Dividing by alpha leaves out the samples that were dry.
@fragment
fn march_show_lake(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel);
    if march_to_water(march_altitude(), march_unit(march_level_ray(position)).y) > march_land.distance {
        discard;
    }
    let lake = textureSampleLevel(march_lake_layer, march_linear, position * march_land.lake_texel, 0.0);
    return march_with_edge(lake.rgb * (1.0 / lake.a), 1.0, vec2f(0.0), 1.0);
}

@fragment
fn march_sky(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel);
    let air = march_air_at(position);
    let direction = march_to_world(march_unit(march_level_ray(position)));
    let colour = through_air(air.rgb, Air(direction, 0.0, march_land.distance, true, air.a, air.rgb));
    return march_with_edge(finish(colour, position), 1.0, vec2f(0.0), 1.0);
}

@fragment
fn march_smooth(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel);
    return march_for_target(march_blend_edge(march_colours, position, march_land.texel));
}
