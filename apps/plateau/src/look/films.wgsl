// Soap films. A cell's data is its site's foot in the slice, and then a random whole number below 100
// plus half its cloudiness.

struct Films {
    swirls: array<vec4f, 3>, // a wave vector in the slice, and its phase at the eye, in turns
    per_distance: f32,
}

@group(1) @binding(0) var<uniform> films: Films;

// Cycles per micrometre of red, green and blue light.
const WAVENUMBERS = vec3f(1.0 / 0.615, 1.0 / 0.54, 1.0 / 0.455);
const SOAP_INDEX = 1.33;

// Close to cos 2πx, and much cheaper where there is no GPU.
fn wave(x: vec3f) -> vec3f {
    let t = abs(fract(x) * 2.0 - 1.0);
    return t * t * (6.0 - 4.0 * t) - 1.0;
}

fn shade_film(hit: FilmHit) -> vec4f {
    // Thickness in micrometres: each film's own, growing in rings from the point between the two sites,
    // and swirled by waves that stand in 4D space.
    let off_centre = length(cross(hit.point - hit.near.xyz, hit.normal));
    let point = vec4f(hit.point, 1.0);
    let phases = vec3f(dot(films.swirls[0], point), dot(films.swirls[1], point), dot(films.swirls[2], point));
    let swirl = wave(phases + 0.2 * wave(phases.yzx));
    // The craft's nose sends ripples through the film that it is about to pierce.
    let gap = hit.distance * look().scale;
    let ring = square(saturate(1.0 - abs(gap - 0.18) * 7.0));
    let thickness = 0.1 + 0.0008 * (hit.near.w + hit.far.w) + 0.85 * off_centre + dot(swirl, vec3f(0.055, 0.04, 0.025)) + 0.45 * ring;

    // The two surfaces' reflections interfere, one of them inverted.
    let facing = -dot(hit.normal, hit.direction);
    let path = 2.0 * thickness * sqrt(SOAP_INDEX * SOAP_INDEX - 1.0 + facing * facing);
    let colours = 0.57 - 0.43 * wave(path * WAVENUMBERS);

    // A film shows most at a glancing angle and where it mirrors a lamp. Straight ahead it shows least.
    let mirrored = reflect(hit.direction, hit.normal);
    let lamps = gleam(dot(mirrored, KEY), 0.3) + 0.6 * gleam(dot(mirrored, FILL), 0.4);
    let aside = 0.45 + 0.55 * saturate(7.0 * (1.0 - hit.direction.z));
    let left = 1.0 - hit.distance * films.per_distance;
    // It thins away where it runs into a tube, and as the eye goes through it.
    let fade = left * ease(6.0 * gap - 0.1) * ease(7.0 * hit.beyond);
    let shine = ((0.095 + 0.5 * square(square(1.0 - facing)) + 0.35 * lamps) * min(0.2 + 2.2 * off_centre, 1.2) * aside + 0.14 * ring) * left * fade;

    // A cell that is about to set shows its colour first.
    let cloud = 1.4 * max(fract(hit.near.w), fract(hit.far.w)) * fade;
    return vec4f(colours * colours * mix(look().near, look().far, 0.2) * (1.3 * shine) + CRIMSON * (0.55 * cloud), mix(1.3 * shine, 1.0, cloud));
}
