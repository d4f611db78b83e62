struct Scene {
    to_slice: mat4x4f,
    centre: vec4f,
    tan_half: vec2f,
    pixel_size: f32,
    distance: f32,
    jitter: f32,
    solid_share: f32,
    tube_radius: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var numbers: texture_2d<u32>;
// The bits of each seed's foot in the slice, and of its power at the eye.
@group(0) @binding(2) var seeds: texture_2d<u32>;

@fragment
fn prepare(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2i(position.xy);
    let cell = vec4i(texel.x % WINDOW, texel.x / WINDOW, texel.y % WINDOW, texel.y / WINDOW) - WINDOW / 2;
    let random = vec4f(textureLoad(numbers, texel, 0) & vec4u(0xffffu)) / 65536.0;
    let seed = scene.centre + scene.to_slice * (vec4f(cell) + scene.jitter * (random - 0.5));
    return bitcast<vec4u>(vec4f(seed.xyz, dot(seed, seed)));
}

// One pass over a cell's neighbours finds the exit, and the rim of the face that the ray came in by.
struct Step {
    direction: vec3f,
    own: vec4f,
    entry: vec3f,
    entry_normal: vec3f,
    exit: f32,
    next: vec2i,
    rim_squared: f32,
    rim_normal: vec3f,
}

fn consider(step: ptr<function, Step>, texel: vec2i) {
    let to_other = bitcast<vec4f>(textureLoad(seeds, texel, 0)) - (*step).own;
    let closing = dot(to_other.xyz, (*step).direction);
    let offset = 0.5 * to_other.w;
    if closing > 0.0 && offset < (*step).exit * closing {
        (*step).exit = offset / closing;
        (*step).next = texel;
    }
    // Within the face, the distance to this bisector is the distance in space over the sine between them.
    let in_face = to_other.xyz - (*step).entry_normal * dot(to_other.xyz, (*step).entry_normal);
    let gap = offset - dot(to_other.xyz, (*step).entry);
    let size = dot(in_face, in_face);
    if size > 1e-6 && gap * gap < (*step).rim_squared * size {
        (*step).rim_squared = gap * gap / size;
        (*step).rim_normal = in_face;
    }
}

@fragment
fn march(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let on_plane = position.xy * scene.pixel_size - scene.tan_half;
    let direction = normalize(vec3f(on_plane.x, -on_plane.y, 1.0));
    let haze = vec3f(0.03, 0.05, 0.1);
    var texel = vec2i(WINDOW / 2 * (WINDOW + 1));
    var own = bitcast<vec4f>(textureLoad(seeds, texel, 0));
    var normal = direction;
    var distance = 0.0;
    var colour = vec3f(0.0);
    var clear = 1.0;
    for (var count = 0; count < 64; count++) {
        var step = Step(direction, own, direction * distance, normal, 1e9, texel, 1e9, normal);
        // An odometer over the 3⁴ block, with no division.
        var digits = vec4i(-1);
        for (var n = 0; n < 81; n++) {
            consider(&step, texel + digits.xz + WINDOW * digits.yw);
            digits.x++;
            if digits.x > 1 { digits.x = -1; digits.y++; }
            if digits.y > 1 { digits.y = -1; digits.z++; }
            if digits.z > 1 { digits.z = -1; digits.w++; }
        }
        // CONTACTS

        if count > 0 {
            // The rim's distance grows at this rate across the screen, so tubes keep their width on a tilted face.
            let outward = normalize(step.rim_normal);
            let stretch = length(outward - normal * dot(outward, direction) / dot(normal, direction));
            let across = sqrt(step.rim_squared) / (stretch * scene.tube_radius);
            let tube = saturate((1.0 - across) * scene.tube_radius / (distance * scene.pixel_size));
            let paint = mix(vec3f(1.0, 0.62, 0.3), vec3f(0.25, 0.55, 0.75), saturate(distance / 2.0));
            let solid = f32(textureLoad(numbers, texel, 0).x >> 16u) < scene.solid_share * 65536.0;
            let film = select(vec4f(0.4, 0.6, 0.8, 0.03), vec4f(0.4, 0.25, 0.38, 1.0), solid);
            let layer = mix(film, vec4f(paint * (0.6 + 0.4 * sqrt(saturate(1.0 - across * across))), 1.0), tube);
            colour += clear * layer.a * mix(layer.rgb, haze, distance / scene.distance);
            clear *= 1.0 - layer.a;
        }
        if clear < 0.02 || step.exit > scene.distance {
            break;
        }
        let next = bitcast<vec4f>(textureLoad(seeds, step.next, 0));
        normal = normalize(next.xyz - own.xyz);
        own = next;
        texel = step.next;
        distance = step.exit;
    }
    return vec4f(colour + clear * haze, 1.0);
}
