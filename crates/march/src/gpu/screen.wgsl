// One triangle that covers the target.
@vertex
fn march_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// A colour for the antialiasing pass, eight bits a channel. The top byte says how much of the pixel
// belongs to a neighbour (6 bits), and which neighbour: the one that `outward` points to most.
fn march_pack_edge(colour: vec3f, coverage: f32, outward: vec2f) -> u32 {
    let upright = abs(outward.y) > abs(outward.x);
    let side = select(u32(outward.x > 0.0), 2u + u32(outward.y < 0.0), upright);
    let share = u32(saturate(1.0 - coverage) * 63.0 + 0.5);
    let bytes = vec3u(saturate(colour) * 255.0 + 0.5);
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (share << 24u) | (side << 30u);
}

fn march_bytes(packed: u32) -> vec4f {
    return vec4f(vec4i((vec4u(packed) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) / 255.0;
}

// Blends a pixel of `march_pack_edge` colours with its neighbour, in nearly linear light.
fn march_blend_edge(colours: texture_2d<u32>, pixel: vec2i, last: vec2i) -> vec3f {
    let own = textureLoad(colours, pixel, 0).x;
    let step = i32((own >> 29u) & 2u) - 1;
    let beside = pixel + select(vec2i(step, 0), vec2i(0, step), own >= 0x80000000u);
    let a = march_bytes(own).rgb;
    let b = march_bytes(textureLoad(colours, clamp(beside, vec2i(0), last), 0).x).rgb;
    return sqrt(mix(a * a, b * b, f32(i32((own >> 24u) & 63u)) / 63.0));
}

// What to write so that a target shows the display colour `colour`.
fn march_for_target(colour: vec3f, srgb_target: bool) -> vec4f {
    if srgb_target {
        let curve = pow((colour + 0.055) / 1.055, vec3f(2.4));
        return vec4f(select(curve, colour / 12.92, colour < vec3f(0.04045)), 1.0);
    }
    return vec4f(colour, 1.0);
}
