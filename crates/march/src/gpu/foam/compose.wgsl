// Shades each pixel's hit, lays the films over it, and smooths the tubes' outlines.

struct MarchWeighted {
    value: vec4f,
    weight: f32,
}

fn march_film_sample(texel: vec2i, reach: f32) -> MarchWeighted {
    let film = textureLoad(march_layer, texel, 0);
    let mismatch = (bitcast<f32>(film.y) - reach) / reach;
    let weight = 1.0 / (1e-4 + mismatch * mismatch);
    return MarchWeighted(march_bytes(film.x) * weight, weight);
}

// The films in front of a pixel, from those of the samples round it that reach about as far.
fn march_films_at(pixel: vec2i, reach: f32) -> vec4f {
    let low = pixel >> vec2u(march_foam.film_shift);
    let high = low + (pixel & vec2i(i32(march_foam.film_shift)));
    let a = march_film_sample(low, reach);
    let b = march_film_sample(vec2i(high.x, low.y), reach);
    let c = march_film_sample(vec2i(low.x, high.y), reach);
    let d = march_film_sample(high, reach);
    let root = (a.value + b.value + c.value + d.value) / (a.weight + b.weight + c.weight + d.weight);
    return root * root;
}

@fragment
fn march_shade(@builtin(position) position: vec4f) -> @location(0) u32 {
    let pixel = vec2i(position.xy);
    let direction = march_direction(position.xy);
    let hit = textureLoad(march_hits, pixel, 0).xy;
    let distance = bitcast<f32>(hit.x);
    let point = direction * distance;
    let first = march_floats(hit.y);
    let second = march_floats(hit.y + 1u);

    var colour: vec3f;
    var coverage = 1.0;
    var outward = vec2f(0.0);
    if hit.y == 0u {
        colour = shade_sky(direction);
    } else if hit.y >= march_foam.first_wall {
        let inset = saturate(dot(second.xyz, point) + second.w);
        colour = shade_wall(WallHit(point, distance, direction, first.xyz, inset, second.xyz, march_floats(hit.y + 2u)));
    } else {
        let axis = second.xyz;
        let core = first.xyz + axis * clamp(dot(point - first.xyz, axis), 0.0, first.w);
        colour = shade_tube(TubeHit(point, distance, direction, normalize(point - core), first.xyz, axis, first.w));

        // How many pixels the ray is inside the outline: from where it passes the edge most nearly.
        let slope = dot(direction, axis);
        let along = (slope * dot(first.xyz, direction) - dot(first.xyz, axis)) / max(1.0 - slope * slope, 1e-6);
        let nearest = first.xyz + axis * clamp(along, 0.0, first.w);
        let passing = direction * dot(nearest, direction);
        let aside = passing - nearest;
        let miss = length(aside);
        outward = aside.xy;
        let per_pixel = passing.z * march_foam.pixel_size * max(abs(aside.x), abs(aside.y));
        coverage = select(1.0, (march_foam.tube_radius - miss) * miss / per_pixel, miss > 0.1 * march_foam.tube_radius);
    }
    let films = march_films_at(pixel, march_film_reach(hit));
    let shown = finish(films.rgb + (1.0 - films.a) * colour, direction);
    return march_pack_edge(shown, max(coverage, march_foam.least_coverage), outward);
}

@fragment
fn march_smooth(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return march_for_target(march_blend_edge(march_layer, vec2i(position.xy), march_foam.last_pixel), march_SRGB_TARGET);
}
