struct Scene {
    camera: mat4x4f,
    basis: mat4x4f,
    inverse: mat4x4f,
    eye: vec4f,
    sun: vec4f,
    facets: array<vec4f, 15>,
    bows: array<vec4f, 8>,
    tan_half: vec2f,
    pixel_size: f32,
    distance: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var heights: texture_2d<u32>;
@group(0) @binding(2) var blocks: texture_2d<u32>;

fn fetch(atlas: texture_2d<u32>, size: vec3i, place: vec3f) -> f32 {
    let cell = vec3i(place - vec3f(size) * floor((place + 0.5) / vec3f(size)));
    return f32(i32(textureLoad(atlas, cell.xy + vec2i(cell.z & (ACROSS - 1), cell.z >> 3u) * size.xy, 0).x));
}

struct Hit {
    distance: f32, // negative for none
    normal: vec4f,
    seam: f32,
}

const MISS = Hit(-1.0, vec4f(0.0), 0.0);

// A walk over a grid in x, z and w.
struct Grid {
    cell: vec3f,
    exits: vec3f,
}

fn enter(direction: vec4f, pace: vec3f, distance: f32, side: f32) -> Grid {
    let cell = floor((scene.eye.xzw + direction.xzw * (distance + 1e-3)) / side);
    return Grid(cell, ((cell + step(vec3f(0.0), pace)) * side - scene.eye.xzw) * pace);
}

fn next_axis(grid: Grid) -> vec3f {
    return step(grid.exits, vec3f(min(grid.exits.x, min(grid.exits.y, grid.exits.z))));
}

fn columns(direction: vec4f, pace: vec3f, start: f32, end: f32, entry: vec3f) -> Hit {
    var grid = enter(direction, pace, start, 1.0);
    var distance = start;
    var axis = entry;
    for (var count = 0; count < 26; count++) {
        let height = fetch(heights, SIZE, grid.cell);
        let exit = min(end, min(grid.exits.x, min(grid.exits.y, grid.exits.z)));
        if scene.eye.y + direction.y * distance < height {
            let side = -axis * sign(pace);
            return Hit(distance, vec4f(side.x, 0.0, side.yz), 0.0);
        }
        if scene.eye.y + direction.y * exit <= height {
            return Hit((height - scene.eye.y) / direction.y, vec4f(0.0, 1.0, 0.0, 0.0), 0.0);
        }
        if exit >= end {
            break;
        }
        axis = next_axis(grid);
        grid = Grid(grid.cell + axis * sign(pace), grid.exits + axis * abs(pace));
        distance = exit;
    }
    return MISS;
}

// The facets that this ray can leave by, and how fast it closes on each.
var<private> ways: array<vec4f, 15>;
var<private> paces: array<f32, 15>;
// The cell is kept from block to block.
var<private> seed: vec4f;
var<private> reached: f32;

fn find_cell(point: vec4f) {
    seed = scene.basis * round(scene.inverse * (point - 0.5)) + 0.5;
    for (var count = 0; count < 4; count++) {
        var best = vec4f(0.0);
        var gain = 0.0;
        for (var i = 0; i < PAIRS; i++) {
            let along = dot(ways[i], point - seed);
            let excess = abs(along) - 0.5 * dot(ways[i], ways[i]);
            if excess > gain {
                gain = excess;
                best = ways[i] * sign(along);
            }
        }
        if gain == 0.0 {
            break;
        }
        seed += best;
    }
}

fn cells(direction: vec4f, end: f32) -> Hit {
    for (var count = 0; count < 200; count++) {
        var exit = 1e9;
        var way = vec4f(0.0);
        for (var i = 0; i < PAIRS; i++) {
            let at = dot(ways[i], seed + 0.5 * ways[i] - scene.eye) * paces[i];
            if at < exit {
                exit = at;
                way = ways[i];
            }
        }
        if exit > end {
            break;
        }
        seed += way;
        let height = fetch(heights, SIZE, floor(seed.xzw));
        if seed.y < select(height, min(height, WATER - 3.0), height < WATER) {
            return Hit(exit, -normalize(way), 0.0);
        }
    }
    reached = end;
    return MISS;
}

fn march(direction: vec4f, limit: f32) -> Hit {
    let pace = 1.0 / select(direction.xzw, vec3f(1e-9), abs(direction.xzw) < vec3f(1e-9));
    var grid = enter(direction, pace, 0.0, f32(BLOCK));
    var distance = 0.0;
    var axis = vec3f(0.0);
    reached = -1.0;
    for (var count = 0; count < 96; count++) {
        let exit = min(limit, min(grid.exits.x, min(grid.exits.y, grid.exits.z)));
        let lowest = scene.eye.y + direction.y * select(distance, exit, direction.y < 0.0);
        if lowest <= fetch(blocks, SIZE / BLOCK, grid.cell) + MARGIN {
            var hit: Hit;
            if FOAM {
                if reached < distance {
                    find_cell(scene.eye + direction * distance);
                }
                hit = cells(direction, exit);
            } else {
                hit = columns(direction, pace, distance, exit, axis);
            }
            if hit.distance >= 0.0 {
                return hit;
            }
        }
        if exit >= limit || (direction.y > 0.0 && lowest > 60.0) {
            break;
        }
        axis = next_axis(grid);
        grid = Grid(grid.cell + axis * sign(pace), grid.exits + axis * abs(pace) * f32(BLOCK));
        distance = exit;
    }
    return MISS;
}

fn bows(direction: vec4f) -> vec3f {
    let angle = acos(clamp(-dot(direction, scene.sun), -1.0, 1.0));
    var light = vec3f(0.06 * (1.0 - smoothstep(0.68, 0.73, angle)));
    for (var i = 0; i < 8; i++) {
        let off = (angle - scene.bows[i].xy) / vec2f(0.006, 0.01);
        light += saturate(1.0 - abs(vec3f(6.0, 3.5, 1.0) - f32(i)) * 0.45) * dot(exp(-off * off), vec2f(0.25, 0.08));
    }
    return light;
}

fn sky(direction: vec4f) -> vec3f {
    return mix(vec3f(0.55, 0.6, 0.7), vec3f(0.25, 0.4, 0.72), saturate(direction.y * 1.5));
}

@fragment
fn draw(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let on_plane = position.xy * scene.pixel_size - scene.tan_half;
    let direction = scene.camera * normalize(vec4f(on_plane.x, -on_plane.y, 1.0, 0.0));
    if FOAM {
        for (var i = 0; i < PAIRS; i++) {
            let closing = dot(scene.facets[i], direction);
            ways[i] = select(scene.facets[i], -scene.facets[i], closing < 0.0);
            paces[i] = 1.0 / max(abs(closing), 1e-9);
        }
    }
    let water = select(1e9, (WATER - scene.eye.y) / direction.y, direction.y < 0.0);
    let hit = march(direction, min(water, scene.distance));
    let wet = hit.distance < 0.0 && water < scene.distance;
    let seen = select(direction, direction * vec4f(1.0, -1.0, 1.0, 1.0), wet);
    var colour = sky(seen) * select(1.0, 0.6, wet);
    if hit.distance >= 0.0 {
        let point = scene.eye + direction * hit.distance;
        var seam = 1.0;
        if FOAM {
            for (var i = 0; i < PAIRS; i++) {
                let size = length(ways[i]);
                seam = min(seam, select(0.5 * size - abs(dot(ways[i], point - seed)) / size, 1.0, abs(dot(ways[i], hit.normal)) > 0.99 * size));
            }
        } else {
            let gaps = 0.5 - abs(fract(point) - 0.5) + abs(hit.normal);
            seam = min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
        }
        var paint = select(vec3f(0.45, 0.32, 0.2), vec3f(0.3, 0.5, 0.18), hit.normal.y > 0.5);
        paint = select(paint, vec3f(0.7, 0.48, 0.32) * (0.9 + 0.1 * sin(2.0 * point.y)), point.y > 20.0 && hit.normal.y <= 0.5);
        paint = select(select(paint, vec3f(0.5), point.y > 30.0), vec3f(0.9), point.y > 44.0);
        let off = point.w - scene.eye.w;
        paint = mix(paint, 0.55 + 0.35 * cos(0.1 * off + vec3f(2.0, 0.0, 1.0)), saturate(abs(off) * 0.04));
        let light = vec3f(1.0, 0.88, 0.7) * saturate(dot(hit.normal, scene.sun)) + vec3f(0.35, 0.4, 0.52);
        colour = mix(paint * light * (0.8 + 0.2 * smoothstep(0.0, 0.06, seam)), colour, hit.distance / scene.distance);
    }
    return vec4f(colour + bows(seen), 1.0);
}
