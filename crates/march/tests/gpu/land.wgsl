// Shading that writes down what it was given. what: 0 for the distance, 1 for the seam, 2 for the seed's
// x, y and z and 3 for the normal's. With `own_rays` each pixel follows a ray from the texture instead.
struct Probe {
    what: u32,
    own_rays: u32,
    mirrored: u32,
    spare: u32,
}

@group(1) @binding(0) var<uniform> probe: Probe;
@group(1) @binding(1) var rays: texture_2d<u32>;

fn bytes(share: f32) -> vec3f {
    return vec3f((vec3u(u32(saturate(share) * 16777215.0)) >> vec3u(16u, 8u, 0u)) & vec3u(255u)) / 255.0;
}

fn note(hit: LandHit) -> vec3f {
    var noted = bytes(hit.distance / 128.0);
    if probe.what == 1u { noted = bytes(select(hit.seam / 2.0, 1.0, hit.water)); }
    if probe.what == 2u { noted = abs(fract(hit.seed.xyz / 8.0) * 2.0 - 1.0); }
    if probe.what == 3u { noted = 0.5 + 0.5 * hit.normal.xyz; }
    return select(noted, vec3f(0.0), hit.distance < 0.0);
}

fn shade_sky(direction: vec4f) -> vec3f { return vec3f(0.0); }

fn shade_ground(hit: GroundHit) -> vec3f { return note(hit.hit); }

fn ripple(point: vec4f, distance: f32) -> f32 { return 0.0; }

fn shade_water(hit: WaterHit) -> vec3f {
    return select(note(LandHit(hit.distance, vec4f(0.0, 1.0, 0.0, 0.0), vec4f(0.0), true, 0.0)), hit.mirrored, probe.mirrored == 1u);
}

fn through_air(colour: vec3f, air: Air) -> vec3f { return colour; }

fn finish(colour: vec3f, pixel: vec2f) -> vec3f {
    let texel = vec2i(pixel) * vec2i(2, 1);
    let origin = bitcast<vec4f>(textureLoad(rays, texel, 0));
    let direction = bitcast<vec4f>(textureLoad(rays, texel + vec2i(1, 0), 0));
    return select(colour, note(march_ray(origin, direction, 100.0)), probe.own_rays == 1u);
}
