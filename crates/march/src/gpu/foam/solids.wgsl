// Rasterises tubes and walls. The nearest hit of each pixel is kept, to be shaded once.

// Depths are this over z, and what is nearer is clipped.
const march_NEAR = 1e-4;

struct MarchSolid {
    @location(0) hit: vec2u,
    @builtin(frag_depth) depth: f32,
}

fn march_project(point: vec3f) -> vec4f {
    return vec4f(point.xy / march_foam.tan_half, march_NEAR, point.z);
}

// The linear function of a pixel's position that gives `dot(v, (x, y, 1))` for its ray.
fn march_over_pixels(v: vec3f) -> vec3f {
    let flipped = vec2f(v.x, -v.y);
    return vec3f(flipped * march_foam.pixel_size, v.z - dot(flipped, march_foam.tan_half));
}

// A tube needs no caps. The cells round a joint are convex, so every direction from it leads along
// some edge, and the ball about the joint lies wholly inside the cylinders that meet there.
//
// Let the axis pass the eye at distance g. For the ray z·(x, y, 1), let A and B be the parts of
// (x, y, 1) toward the axis and across it. Then (zA − g)² + (zB)² = r² gives
//     1/z = (gA + √(r²A² − kB²)) / k,  with k = g² − r².
// A and B are linear over the screen, so a pixel costs one square root and no division.
struct MarchTube {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) toward: vec4f, // rA/k, and g/r
    @location(1) @interpolate(flat, either) across: vec4f, // B/√k, and where the tube starts along the axis
    @location(2) @interpolate(flat, either) along: vec4f,  // the part along the axis, and where the tube ends
    @location(3) @interpolate(flat, either) record: u32,
}

// A corner of a quad that hides the whole tube from the eye. The quad stands in space, in a plane
// through the axis, so the hardware clips it where the tube passes beside or behind the eye.
@vertex
fn march_tube_corner(@builtin(vertex_index) index: u32) -> MarchTube {
    _ = march_receive(march_send(vec4f()));
    let record = march_uniforms.first_tube + index / 4u * march_TUBE_TEXELS;
    let start = march_floats(record);
    let axis = march_floats(record + 1u).xyz;
    let sign = vec2f(vec2u(index, index >> 1u) & vec2u(1u)) * 2.0 - 1.0;
    let radius = march_foam.tube_radius;

    let from_foot = dot(start.xyz, axis);
    let foot = start.xyz - axis * from_foot;
    let gap = length(foot);
    let across = cross(axis, foot) / gap;
    let k = gap * gap - radius * radius;
    // A little overlap closes the joints against rounding.
    let ends = from_foot + vec2f(-1e-3 * radius, start.w + 1e-3 * radius);

    // The end's rim shows from its nearest point, g − r away, out to the outline, k / g away.
    let end = select(ends.x, ends.y, sign.x > 0.0);
    let stretch = select(gap * gap / k, gap / (gap - radius), sign.x * end > 0.0);
    let corner = foot + axis * (end * stretch) + across * (sign.y * radius * gap * inverseSqrt(k));
    // From inside the endless cylinder, none of its outside shows.
    let position = select(vec4f(2.0, 2.0, 2.0, 1.0), march_project(corner), gap > 1.0001 * radius);
    return MarchTube(
        position,
        vec4f(march_over_pixels(foot * (radius / (gap * k))), gap / radius),
        vec4f(march_over_pixels(across * inverseSqrt(k)), ends.x),
        vec4f(march_over_pixels(axis), ends.y),
        record + 2u,
    );
}

@fragment
fn march_tube(tube: MarchTube) -> MarchSolid {
    let pixel = vec3f(tube.position.xy, 1.0);
    let a = dot(tube.toward.xyz, pixel);
    let b = dot(tube.across.xyz, pixel);
    let along = dot(tube.along.xyz, pixel);
    let nearness = a * tube.toward.w + sqrt(max(a * a - b * b, 0.0));
    let within = min(along - tube.across.w * nearness, tube.along.w * nearness - along);
    // A miss gets the depth 0, and fails the test.
    return MarchSolid(vec2u(bitcast<u32>(nearness), tube.record), select(0.0, saturate(nearness * march_NEAR), within >= 0.0));
}

@vertex
fn march_wall_corner(@builtin(vertex_index) index: u32) -> MarchPixel {
    var wall = march_send(vec4f());
    _ = march_receive(wall);
    let record = march_uniforms.first_wall + index / 3u * march_WALL_TEXELS;
    wall.position = march_project(march_floats(record + 3u + index % 3u).xyz);
    wall.plane = march_floats(record);
    wall.inset = march_floats(record + 1u);
    wall.cell = march_floats(record + 2u);
    return wall;
}

@fragment
fn march_wall(wall: MarchPixel) -> @location(0) vec2u {
    let pixel = vec3f(march_receive(wall), 1.0);
    // From the plane: the interpolated depth is bent by the corners' snapping to the pixel grid.
    return vec2u(bitcast<u32>(dot(march_over_pixels(wall.plane.xyz), pixel) / wall.plane.w), 0u);
}
