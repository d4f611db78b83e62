// The membrane march: from cell to cell up to the pixel's hit, layering the films front to back.

const march_MOST_FILMS = 256u;

// Gives the square root of the layered light and cover, a byte each, and the bits of the reach.
@fragment
fn march_films(@builtin(position) position: vec4f) -> @location(0) vec2u {
    let pixel = min(vec2i(position.xy) << vec2u(march_foam.film_shift), march_foam.last_pixel);
    let reach = march_film_reach(textureLoad(march_hits, pixel, 0).xy);
    let direction = march_direction(vec2f(pixel) + 0.5);

    var layered = vec4f(0.0);
    var link = march_foam.first_link;
    var near = march_floats(link >> march_COUNT_BITS);
    for (var index = 0u; index < march_MOST_FILMS; index++) {
        // The nearest exit has the greatest reciprocal distance. A wall's own face is not a film.
        var nearness = 1.0001 / reach;
        var exit = vec4u(0u);
        var texel = link >> march_COUNT_BITS;
        let last = texel + (link & ((1u << march_COUNT_BITS) - 1u));
        loop {
            texel++;
            let face = march_words(texel);
            let face_nearness = dot(bitcast<vec3f>(face.xyz), direction);
            if face_nearness > nearness && texel <= last {
                nearness = face_nearness;
                exit = face;
            }
            continuing { break if texel >= last; }
        }
        link = exit.w;
        if link == 0u {
            break;
        }
        let far = march_floats(link >> march_COUNT_BITS);
        let distance = 1.0 / nearness;
        let normal = -normalize(bitcast<vec3f>(exit.xyz));
        layered += (1.0 - layered.a) * shade_film(FilmHit(direction * distance, distance, direction, normal, index, near, far));
        near = far;
    }
    let bytes = vec4u(sqrt(saturate(layered)) * 255.0 + 0.5) << vec4u(0u, 8u, 16u, 24u);
    return vec2u(bytes.r | bytes.g | bytes.b | bytes.a, bitcast<u32>(reach));
}
