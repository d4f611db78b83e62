struct LandHit {
    distance: f32, // negative if nothing was hit
    normal: vec4f, // the facet's unit normal in 4D, against the ray
    seed: vec4f,   // of the cell that was hit
    water: bool,
    seam: f32,     // along the facet to its rim: within the slice for a pixel's ray, else in 4D
}

struct GroundHit {
    hit: LandHit,
    point: vec4f,
    direction: vec4f,
    altitude: f32,     // the point's y in the world
    column: vec4i,     // the seed's column, wrapped, with its whole height in y
    seam_pixels: f32,  // to the facet's outline on the screen
    facet_pixels: f32, // how many pixels one column of the facet spans, the narrow way
    depth: f32,        // how far the seed lies under the ground of its column
    sunlight: f32,     // 0 in a long shadow, and 1 outside
    crease: f32,       // how far the ground just beside the point stands above it
    hollow: f32,       // how far the cell's column lies below those two columns away
    slope: vec4f,      // the unit normal of the land's smooth shape
}

struct WaterHit {
    point: vec4f,
    distance: f32,
    direction: vec4f,
    depth: f32,
    sunlight: f32,
    mirrored: vec3f, // what the lake reflects there
}

// A stretch of a ray, from `start` to `end` along it. In a reflection `start` is at the water.
struct Air {
    direction: vec4f,
    start: f32,
    end: f32,
    open: bool,  // it ends in the sky, at the view's distance
    sunlit: f32, // the share of the ray's air that the sun reaches
    sky: vec3f,  // `shade_sky` for the ray, or for its mirror image if it points down
}
