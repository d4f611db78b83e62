// Rasterises tubes and walls. The nearest hit of each pixel is kept, to be shaded once.

struct MarchSolid {
    @location(0) hit: vec2u,
    @builtin(frag_depth) depth: f32,
}

// The depth comes from the fragment, so z only has to clip what is behind the eye.
fn march_project(point: vec3f) -> vec4f {
    return vec4f(point.xy / march_foam.tan_half, 0.5 * point.z, point.z);
}

// Anything beyond the view's distance gets the depth 1, and fails the test.
fn march_solid(distance: f32, record: u32) -> MarchSolid {
    return MarchSolid(vec2u(bitcast<u32>(distance), record), min(distance / march_foam.distance, 1.0));
}

struct MarchTube {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) start: vec4f,
    @location(1) @interpolate(flat, either) axis: vec3f,
    @location(2) @interpolate(flat, either) record: u32,
}

// A corner of a quad that hides the whole capsule from the eye. The quad stands in space, so the
// hardware clips it where the capsule passes beside or behind the eye.
@vertex
fn march_tube_corner(@builtin(vertex_index) index: u32) -> MarchTube {
    let record = march_foam.first_tube + index / 6u * march_TUBE_TEXELS;
    let start = march_floats(record);
    let axis = march_floats(record + 1u).xyz;
    let corner = vec2f(vec2u(0x32u, 0x2cu) >> vec2u(index % 6u) & vec2u(1u));
    let sign = corner * 2.0 - 1.0;
    let radius = march_foam.tube_radius * 1.01;

    // The axis passes the eye at `foot`, and the capsule runs along it from `ends.x` to `ends.y`.
    let ends = dot(start.xyz, axis) + vec2f(0.0, start.w);
    let foot = start.xyz - axis * ends.x;
    let gap = length(foot);
    let askew = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(axis.x) > 0.7);
    let side = normalize(cross(axis, select(askew, foot, gap > 1e-3 * radius)));
    let toward = cross(side, axis);

    var position = vec4f(sign, 0.5, 1.0);
    if gap > 2.0 * radius {
        // In the plane of the axis, between the planes through the eye that touch the capsule.
        let end = mix(ends.x, ends.y, corner.x);
        let tangent = gap * gap - radius * radius;
        let along = gap * (end * gap + sign.x * radius * sqrt(end * end + tangent)) / tangent;
        position = march_project(foot + axis * along + side * (sign.y * radius * gap * inverseSqrt(tangent)));
    } else if max(ends.x, -ends.y) > 2.0 * radius {
        // Seen end on: a lid over the near end, stretched to the axis's vanishing point.
        let lid = select(ends.y + radius, ends.x - radius, ends.x > 0.0);
        let across = mix(min(gap - radius, 0.0), gap + radius, corner.x);
        position = march_project(axis * lid + toward * across + side * (sign.y * radius));
    }
    return MarchTube(position, start, axis, record);
}

// The ray meets the capsule where it meets one sphere: the one centred abreast of where it enters the
// endless cylinder, or the nearest to that along the edge.
@fragment
fn march_tube(tube: MarchTube) -> MarchSolid {
    let direction = march_direction(tube.position.xy);
    let radius_squared = march_foam.tube_radius * march_foam.tube_radius;
    let slope = dot(direction, tube.axis);
    let start_along = dot(tube.start.xyz, tube.axis);
    let common_normal = cross(direction, tube.axis);
    let sine_squared = max(dot(common_normal, common_normal), 1e-12);
    let miss = dot(tube.start.xyz, common_normal);
    let cylinder = radius_squared * sine_squared - miss * miss;
    let entry = (dot(tube.start.xyz, direction) - slope * start_along - sqrt(max(cylinder, 0.0))) / sine_squared;

    let centre = tube.start.xyz + tube.axis * clamp(entry * slope - start_along, 0.0, tube.start.w);
    let abreast = dot(centre, direction);
    let aside = centre - direction * abreast;
    let sphere = radius_squared - dot(aside, aside);
    let distance = abreast - sqrt(max(sphere, 0.0));
    return march_solid(select(march_foam.distance * 2.0, distance, min(sphere, distance) > 0.0), tube.record);
}

struct MarchWall {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) plane: vec4f,
    @location(1) @interpolate(flat, either) record: u32,
}

@vertex
fn march_wall_corner(@builtin(vertex_index) index: u32) -> MarchWall {
    let record = march_foam.first_wall + index / 3u * march_WALL_TEXELS;
    let normal = march_floats(record).xyz;
    let corner = march_floats(record + 3u + index % 3u).xyz;
    return MarchWall(march_project(corner), vec4f(normal, dot(normal, corner)), record);
}

@fragment
fn march_wall(wall: MarchWall) -> MarchSolid {
    return march_solid(abs(wall.plane.w / dot(wall.plane.xyz, march_direction(wall.position.xy))), wall.record);
}
