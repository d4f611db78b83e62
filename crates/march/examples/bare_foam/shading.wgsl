// Chalk tubes and faintly tinted films, fading into dusk.

fn shade_sky(direction: vec3f) -> vec3f {
    return mix(vec3f(0.12, 0.04, 0.06), vec3f(0.02, 0.04, 0.14), 0.5 + 0.5 * direction.y);
}

fn lit(paint: vec3f, normal: vec3f, direction: vec3f, distance: f32) -> vec3f {
    let light = 0.55 + 0.45 * dot(normal, normalize(vec3f(-0.4, 0.8, -0.5)));
    return mix(paint * light, shade_sky(direction), sqrt(distance / 5.0));
}

fn shade_tube(hit: TubeHit) -> vec3f { return lit(vec3f(0.9), hit.normal, hit.direction, hit.distance); }

fn shade_wall(hit: WallHit) -> vec3f { return lit(hit.cell.rgb, hit.normal, hit.direction, hit.distance); }

fn shade_film(hit: FilmHit) -> vec4f {
    return vec4f(hit.far.rgb, 1.0) * 0.06 * smoothstep(0.0, 0.3, hit.distance) * (1.0 - hit.distance / 5.0);
}

fn finish(colour: vec3f, direction: vec3f) -> vec3f { return sqrt(colour); }
