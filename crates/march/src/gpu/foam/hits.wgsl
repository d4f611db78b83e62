// In every hit, `direction` is the ray's and `normal` faces the eye; both have length 1.

struct TubeHit {
    point: vec3f,
    distance: f32,
    direction: vec3f,
    normal: vec3f,
    start: vec3f, // one end of the edge
    axis: vec3f,  // the unit direction from there to the other end
    length: f32,
}

struct WallHit {
    point: vec3f,
    distance: f32,
    direction: vec3f,
    normal: vec3f,
    inset: f32,    // 0 on the face's rim, and 1 at its middle
    inward: vec3f, // the gradient of `inset`
    cell: vec4f,   // the cell's data
}

struct FilmHit {
    point: vec3f,
    distance: f32,
    direction: vec3f,
    normal: vec3f,
    beyond: f32, // how much farther the ray goes, up to the films' distance
    index: u32,  // how many films are nearer
    near: vec4f, // the data of the cell that the ray leaves
    far: vec4f,  // and of the cell that it enters
}
