// The membrane march: from cell to cell up to the pixel's hit, layering the films front to back.

const march_MOST_FILMS = 256u;

// Both hold square roots, which spend eight bits well.
struct MarchFilms {
    // The layered light, and the share blocked.
    @location(0) layered: vec4f,
    // How far this sample and the next three reach, as shares of the films' distance.
    @location(1) reaches: vec4f,
}

fn march_film_pixel(sample: vec2i) -> vec2i {
    return min(sample * i32(march_foam.film_stride), vec2i(1.0 / march_foam.texel - 0.5));
}

fn march_film_reach(sample: vec2i) -> f32 {
    let pixel = march_film_pixel(sample);
    let hit = textureLoad(march_hits, pixel, 0).xy;
    return min(march_distance(hit, march_direction(vec2f(pixel) + 0.5)), march_foam.film_distance);
}

@fragment
fn march_films(pixel: MarchPixel) -> MarchFilms {
    let sample = vec2i(march_receive(pixel));
    let direction = march_direction(vec2f(march_film_pixel(sample)) + 0.5);
    let reach = march_film_reach(sample);

    var layered = vec4f(0.0);
    var link = march_uniforms.first_link;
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
        let normal = -march_unit(bitcast<vec3f>(exit.xyz));
        layered += (1.0 - layered.a) * shade_film(FilmHit(direction * distance, distance, direction, normal, reach - distance, index, near, far));
        near = far;
    }
    let reaches = vec4f(reach, march_film_reach(sample + vec2i(1, 0)), march_film_reach(sample + vec2i(0, 1)), march_film_reach(sample + 1));
    return MarchFilms(sqrt(saturate(layered)), sqrt(reaches * march_foam.per_film_distance));
}
