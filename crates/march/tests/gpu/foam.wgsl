// Shading that writes down what it was given. x: 0 for the solids' distances, 1 for their normals,
// 2 for the distance of film number y, 3 for that film's cells and slant.
@group(1) @binding(0) var<uniform> probe: vec4u;

fn bytes(share: f32) -> vec3f {
    return vec3f((vec3u(u32(share * 16777216.0)) >> vec3u(16u, 8u, 0u)) & vec3u(255u)) / 255.0;
}

fn solid(distance: f32, normal: vec3f) -> vec3f {
    return select(select(vec3f(0.0), 0.5 + 0.5 * normal, probe.x == 1u), bytes(distance / 8.0), probe.x == 0u);
}

fn shade_tube(hit: TubeHit) -> vec3f { return solid(hit.distance, hit.normal); }

fn shade_wall(hit: WallHit) -> vec3f { return solid(hit.distance, hit.normal); }

fn shade_sky(direction: vec3f) -> vec3f { return vec3f(0.0); }

// Films are stored by their square roots.
fn shade_film(hit: FilmHit) -> vec4f {
    let value = select(bytes(hit.distance / 8.0), vec3f(hit.near.x, hit.far.x, -dot(hit.normal, hit.direction)), probe.x == 3u);
    return select(vec4f(0.0), vec4f(value * value, 0.0), probe.x >= 2u && hit.index == probe.y);
}

fn finish(colour: vec3f, direction: vec3f) -> vec3f {
    return select(colour, sqrt(colour), probe.x >= 2u);
}
