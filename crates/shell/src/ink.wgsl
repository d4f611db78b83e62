// Its x and y are 2 over the screen's size in points.
@group(0) @binding(0) var<uniform> scale: vec4f;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var filtered: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn corner(@location(0) point: vec2f, @location(1) place: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(point.x * scale.x - 1.0, 1.0 - point.y * scale.y, 0.0, 1.0), place, colour);
}

@fragment
fn ink(corner: Corner) -> @location(0) vec4f {
    return corner.colour * textureSampleLevel(atlas, filtered, corner.place, 0.0);
}
