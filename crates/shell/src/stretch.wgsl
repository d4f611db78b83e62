@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var filtered: sampler;

@fragment
fn stretch(@location(0) place: vec2f) -> @location(0) vec4f {
    let shown = textureSampleLevel(picture, filtered, place, 0.0);
    if SRGB_TARGET {
        return vec4f(pow(shown.rgb, vec3f(2.2)), 1.0);
    }
    return shown;
}
