// Dashes, in pixels from the middle of the picture. One with no length is not drawn.
struct Dashes {
    ends: array<vec4f, DASHES>,
    half_size: vec2f,
    half_width: f32,
}

@group(0) @binding(0) var<uniform> dashes: Dashes;

struct Corner {
    @builtin(position) position: vec4f,
    // From the dash's middle, along it and across it; and half its length.
    @location(0) place: vec3f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let ends = dashes.ends[index / 6u];
    let half = 0.5 * distance(ends.xy, ends.zw);
    let along = (ends.zw - ends.xy) / max(2.0 * half, 1e-9);
    let sign = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let place = sign * (vec2f(half, 0.0) + dashes.half_width + 1.5);
    let pixel = 0.5 * (ends.xy + ends.zw) + along * place.x + vec2f(-along.y, along.x) * place.y;
    return Corner(vec4f(pixel / dashes.half_size, 0.0, 1.0), vec3f(place, half));
}

// A faint dark rim keeps it visible over snow and over the bow's own yellow.
@fragment
fn gold(dash: Corner) -> @location(0) vec4f {
    let outside = length(vec2f(max(abs(dash.place.x) - dash.place.z, 0.0), dash.place.y)) - dashes.half_width;
    let line = 0.9 * saturate(0.5 - outside);
    return vec4f(vec3f(1.0, 0.83, 0.36) * line, max(line, 0.2 * saturate(1.5 - outside)));
}
