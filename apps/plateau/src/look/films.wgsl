// Soap films. A cell's data is a random number, and how cloudy it is.

// Cycles per micrometre of red, green and blue light.
const WAVENUMBERS = vec3f(1.0 / 0.615, 1.0 / 0.54, 1.0 / 0.455);
const SOAP_INDEX = 1.33;

// Close to cos 2πx, and much cheaper where there is no GPU.
fn wave(x: vec3f) -> vec3f {
    let t = abs(fract(x) * 2.0 - 1.0);
    return t * t * (6.0 - 4.0 * t) - 1.0;
}

fn shade_film(hit: FilmHit) -> vec4f {
    // Thickness in micrometres: each film's own, swirled by waves that stand in 4D space.
    let point = vec4f(hit.point, 1.0);
    let phases = vec3f(dot(look.swirls[0], point), dot(look.swirls[1], point), dot(look.swirls[2], point)) / 6.283185;
    let swirl = wave(phases + 0.17 * wave(phases.yzx));
    // The craft's nose opens a ring of ripples in the film that it is about to pass through.
    let gap = hit.distance * look.scale;
    let ring = square(saturate(1.0 - abs(gap - 0.2) * 6.0));
    let thickness = 0.33 + 0.12 * (hit.near.x + hit.far.x) + dot(swirl, vec3f(0.07, 0.05, 0.025)) + 0.3 * ring;

    // The two surfaces' reflections interfere, one of them inverted.
    let facing = -dot(hit.normal, hit.direction);
    let path = 2.0 * thickness * sqrt(SOAP_INDEX * SOAP_INDEX - 1.0 + facing * facing);
    let colours = 0.5 - 0.5 * wave(path * WAVENUMBERS);

    let mirrored = reflect(hit.direction, hit.normal);
    let lamps = gleam(dot(mirrored, KEY), 0.5) + 0.5 * gleam(dot(mirrored, FILL), 0.5);
    let fade = square(1.0 - square(hit.distance / look.film_distance)) * smoothstep(0.02, 0.2, gap);
    let shine = (0.022 + 0.3 * square(square(1.0 - facing)) + 0.16 * lamps + 0.16 * ring) * lamplight(hit.distance) * fade;

    // A cell that is about to set shows its colour first.
    let cloud = 0.55 * max(hit.near.y, hit.far.y) * fade;
    return vec4f(colours * colours * shine * 1.6 + look.mood.solid * (0.5 * cloud), shine + cloud * (1.0 - shine));
}
