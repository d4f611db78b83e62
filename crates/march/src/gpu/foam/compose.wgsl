// Shades each pixel's hit, lays the films over it, and smooths the tubes' outlines.

// The films in front of a pixel, from those of the four samples round it that reach about as far. One
// filtered lookup blends them, at the point between them that has the centre of their weights.
fn march_films_at(position: vec2f, reach: f32) -> vec4f {
    let place = (position - 0.4999) * march_foam.per_film;
    let low = floor(place);
    let share = place - low;
    let mismatch = textureSampleLevel(march_reaches, march_nearest, (low + 0.5) * march_foam.film_texel, 0.0) - sqrt(reach * march_foam.per_film_distance);
    let across = vec2f(1.0 - share.x, share.x);
    let weights = vec4f(across * (1.0 - share.y), across * share.y) / (1e-4 + mismatch * mismatch);
    let centre = (weights.yz + weights.w) * (1.0 / dot(weights, vec4f(1.0)));
    let root = textureSampleLevel(march_layer, march_linear, (low + centre + 0.5) * march_foam.film_texel, 0.0);
    return root * root;
}

fn march_behind_films(colour: vec3f, position: vec2f, direction: vec3f, distance: f32) -> vec3f {
    let films = march_films_at(position, min(distance, march_foam.film_distance));
    let seen = select(shade_sky(direction), colour, distance < march_foam.distance);
    return finish(films.rgb + (1.0 - films.a) * seen, direction);
}

// Tubes and sky. The walls are drawn over this, where the depth says that they show.
@fragment
fn march_shade(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel);
    let direction = march_direction(position);
    let hit = textureLoad(march_hits, vec2i(position), 0).xy;
    let distance = march_distance(hit, direction);
    let point = direction * distance;

    let brief = march_words(hit.y);
    let unit = bitcast<f32>(brief.w);
    let start = vec3f(bitcast<vec3i>(brief.xyz) >> vec3u(16u)) * unit;
    let span = vec3f(bitcast<vec3i>(brief.xyz << vec3u(16u)) >> vec3u(16u)) * unit - start;
    let size = max(length(span), 1e-12);
    let axis = span * (1.0 / size);
    let core = start + axis * clamp(dot(point - start, axis), 0.0, size);
    let normal = march_unit(point - core);
    let colour = shade_tube(TubeHit(point, distance, direction, normal, start, axis, size));

    // The ray passes the axis at `miss`, along their common normal. That says how many pixels it is
    // inside the outline.
    let common_normal = cross(direction, axis);
    let lead = -dot(start, common_normal);
    let outward = common_normal.xy * sign(lead);
    let inside = march_foam.tube_radius * length(common_normal) - abs(lead);
    let coverage = inside / max(point.z * march_foam.pixel_size * max(abs(outward.x), abs(outward.y)), 1e-12);
    let least = select(1.0, march_foam.least_coverage, distance < march_foam.distance);
    let shown = march_behind_films(colour, position, direction, distance);
    return march_with_edge(shown, max(coverage, least), outward, distance * march_foam.per_depth);
}

@fragment
fn march_shade_wall(wall: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(wall);
    let direction = march_direction(position);
    let distance = min(abs(wall.plane.w / dot(wall.plane.xyz, direction)), march_foam.distance);
    let point = direction * distance;
    let inset = saturate(dot(wall.inset.xyz, point) + wall.inset.w);
    let colour = shade_wall(WallHit(point, distance, direction, wall.plane.xyz, inset, wall.inset.xyz, wall.cell));
    let shown = march_behind_films(colour, position, direction, distance);
    // Deeper than it is, so that the tubes on its rim count as in front.
    return march_with_edge(shown, 1.0, vec2f(0.0), (distance + march_foam.tube_radius) * march_foam.per_depth);
}

@fragment
fn march_smooth(pixel: MarchPixel) -> @location(0) vec4f {
    let position = march_receive(pixel);
    return march_for_target(march_blend_edge(march_colours, position, march_foam.texel));
}
