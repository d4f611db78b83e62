use fastrand::Rng;
use four_math::glam::{DVec3, DVec4, UVec2};
use four_math::{Bivector, Frame, Slice};
use four_shell::capture::RgbaImage;
use four_shell::{Gpu, PICTURE_FORMAT, Uniform};
use lattice4::{Cell, Lattice};
use march4::gpu::{Canvas, CellLook, DrawError, FoamRenderer, FoamView, Shading};
use march4::{Lens, MembraneMarch};
use voronoi4::{Foam, Region, Sites, Slicer};

use crate::{fraction, frame, point};

const LENS: Lens = Lens { size: UVec2::new(57, 33), tan_half_height: 0.62 };
const FAR: Cell = Cell::splat(1_000_000_007);

struct Rig {
    gpu: Gpu,
    renderer: FoamRenderer,
    probe: Uniform<[u32; 4]>,
}

struct Scene {
    foam: Foam,
    slice: Slice,
    solid_share: f64,
    view: FoamView,
}

impl Scene {
    fn new(foam: Foam, slice: Slice, solid_share: f64, radius: f64) -> Self {
        let view = FoamView {
            film_stride: std::num::NonZeroU8::MIN,
            antialias: false,
            ..FoamView::new(LENS, 4.0, radius)
        };
        Self { foam, slice, solid_share, view }
    }

    fn is_solid(&self, cell: Cell) -> bool {
        self.foam.hash(cell).unit(4) < self.solid_share
    }

    fn label(&self, cell: Cell) -> u8 {
        self.foam.hash(cell).bits() as u8
    }

    /// How far a point of the slice is outside every tube and wall, up to 0.3, and the way out from the nearest.
    fn room(&self, slicer: &mut Slicer<Cell>, point: DVec3) -> (f64, DVec3) {
        let frame = Frame::from_rotor((*self.slice.axes()).try_into().unwrap());
        let there = Slice::through(self.slice.to_world(point), frame);
        let clear = slicer
            .clearance(&self.foam, &there, 0.3 + self.view.tube_radius, |cell| self.is_solid(cell))
            .unwrap();
        let edge = clear.edge.map(|edge| (edge.distance - self.view.tube_radius, -edge.point.normalize()));
        let wall = clear.solid.map(|wall| (wall.distance, -wall.point.normalize_or_zero()));
        [edge, wall].into_iter().flatten().fold((0.3, DVec3::ZERO), |a, b| if b.0 < a.0 { b } else { a })
    }
}

fn rigs() -> impl Iterator<Item = Rig> {
    Gpu::for_tests().unwrap().into_iter().map(|gpu| {
        let probe = Uniform::new(&gpu, &[]);
        let shading = Shading {
            wgsl: include_str!("foam.wgsl"),
            layout: Some(&probe.layout),
            target_format: PICTURE_FORMAT,
        };
        Rig { renderer: FoamRenderer::new(&gpu.device, &shading), gpu, probe }
    })
}

impl Rig {
    fn shoot(&mut self, scene: &Scene, probe: [u32; 2]) -> Result<RgbaImage, four_shell::Failure> {
        self.probe.set(&self.gpu, &[probe[0], probe[1], 0, 0]);
        let mut slicer = Slicer::new();
        let section = slicer.slice(&scene.foam, &scene.slice, scene.view.region())?;
        self.gpu.photograph(LENS.size, |encoder, target| {
            let (device, queue, bind_group) =
                (&self.gpu.device, &self.gpu.queue, Some(&self.probe.bind_group));
            Ok(self.renderer.draw(
                Canvas { device, queue, encoder, target, bind_group, constants: Default::default() },
                &scene.view,
                section,
                |cell| CellLook {
                    solid: scene.is_solid(cell.site()),
                    data: [f32::from(scene.label(cell.site())) / 255.0; 4],
                },
            )?)
        })
    }
}

fn melted(rng: &mut Rng) -> impl Iterator<Item = (Foam, Slice)> {
    [(Lattice::Z4, 0.5, Cell::ZERO), (Lattice::A4Star, 0.2, FAR), (Lattice::D4, 0.04, -FAR)]
        .map(|(lattice, jitter, anchor)| {
            let foam = Foam::new(lattice, rng.u64(..)).with_jitter(jitter).with_anchor(anchor);
            (foam, Slice::through(foam.position(anchor) + point(rng, 0.1), frame(rng)))
        })
        .into_iter()
}

#[test]
fn a_pixel_shows_a_tube_or_a_wall_exactly_where_clearance_finds_one() {
    let (rng, slicer) = (&mut Rng::with_seed(1), &mut Slicer::new());
    let mut scenes: Vec<_> = melted(rng).map(|(foam, slice)| Scene::new(foam, slice, 0.1, 0.05)).collect();
    // Skimming a cube's edge, so that tubes are seen end on and pass behind the eye.
    for (gap, turn) in [(0.07, 0.0), (0.06, 0.5), (0.11, 1.2)] {
        let slice = Slice::through(
            DVec4::new(0.5 - gap, 0.49, 0.1, 0.0),
            Frame::IDENTITY.turned(Bivector::XZ * -turn),
        );
        scenes.push(Scene::new(Foam::new(Lattice::Z4, 0), slice, 0.0, 0.05));
    }
    for mut rig in rigs() {
        let mut counts = [0; 3];
        for scene in &scenes {
            assert!(scene.room(slicer, DVec3::ZERO).0 > 0.0);
            let (distances, normals) = (rig.shoot(scene, [0, 0]).unwrap(), rig.shoot(scene, [1, 0]).unwrap());
            for (x, y, pixel) in distances.enumerate_pixels() {
                let (direction, hit) = (LENS.direction(UVec2::new(x, y)), fraction(pixel.0) * 8.0);
                // Nothing is passed through on the way, by more than the shader's rounding.
                let mut along = 0.0;
                while along < if hit > 0.0 { hit - 1e-3 } else { 3.999 } {
                    let room = scene.room(slicer, direction * along).0;
                    assert!(
                        room > -1e-4 && room != 0.0,
                        "({x}, {y}) passes through something at {along}, to {hit}"
                    );
                    along += room.max(0.0) + 1e-3;
                }
                if hit > 0.0 {
                    let (room, normal) = scene.room(slicer, direction * (hit - 1e-4));
                    assert!(room.abs() < 2e-4, "({x}, {y}) shows something {room} from anything");
                    let shown = DVec3::from_slice(&normals[(x, y)].0.map(f64::from)) / 127.5 - 1.0;
                    counts[1 + usize::from(shown.distance(normal) > 0.02)] += 1;
                } else {
                    counts[0] += 1;
                }
            }
        }
        // In a crease the nearest surface may be another than the one that was hit.
        assert!(
            counts[0] > 500 && counts[1] > 5000 && counts[2] < 20,
            "sky, right and wrong normals: {counts:?}"
        );
    }
}

/// The walls that a ray crosses, from every site's bisector in turn: distance, slant and the cell entered.
fn brute_crossings(
    sites: &[(Cell, DVec4)],
    origin: DVec3,
    direction: DVec3,
    limit: f64,
) -> Vec<(f64, f64, Cell)> {
    let (origin, direction) = (origin.extend(0.0), direction.extend(0.0));
    let mut own = *sites.iter().min_by(|a, b| a.1.distance(origin).total_cmp(&b.1.distance(origin))).unwrap();
    let mut crossings = Vec::new();
    loop {
        let overtake = |p: DVec4| {
            (p.distance_squared(origin) - own.1.distance_squared(origin)) / (2.0 * (p - own.1).dot(direction))
        };
        let ahead = sites.iter().filter(|site| (site.1 - own.1).dot(direction) > 1e-12);
        match ahead.min_by(|a, b| overtake(a.1).total_cmp(&overtake(b.1))) {
            Some(&next) if overtake(next.1) < limit => {
                crossings.push((
                    overtake(next.1),
                    (next.1 - own.1).with_w(0.0).normalize().dot(direction),
                    next.0,
                ));
                own = next;
            }
            _ => return crossings,
        }
    }
}

fn local_sites(foam: &Foam, slice: &Slice) -> Vec<(Cell, DVec4)> {
    let block = (0..21i64.pow(4)).map(|n| Cell::new(n, n / 21, n / 441, n / 9261) % 21 - 10 + foam.anchor());
    block
        .map(|cell| (cell, slice.to_local(foam.position(cell))))
        .filter(|(_, p)| p.w.abs() < 1.5 && p.length() < 6.0)
        .collect()
}

#[test]
fn the_cpu_march_crosses_the_walls_that_brute_force_does() {
    let (rng, mut slicer) = (&mut Rng::with_seed(2), Slicer::new());
    for (foam, slice) in melted(rng).collect::<Vec<_>>() {
        let (sites, section) =
            (local_sites(&foam, &slice), slicer.slice(&foam, &slice, Region::ball(4.0)).unwrap());
        for ray in 0..300 {
            let origin = point(rng, 0.5).truncate();
            let direction = if ray < 3 { DVec3::AXES[ray] } else { point(rng, 1.0).truncate().normalize() };
            let expected = brute_crossings(&sites, origin, direction, 3.0);
            let found: Vec<_> = MembraneMarch::new(section, origin, direction * 7.0)
                .take_while(|c| c.distance < 3.0)
                .collect();
            assert_eq!(found.len(), expected.len());
            for (crossing, (distance, slant, cell)) in found.into_iter().zip(expected) {
                assert!(crossing.to == cell && (crossing.distance - distance).abs() < 1e-9);
                assert!((crossing.normal.dot(direction) + slant).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn the_shader_crosses_the_walls_that_brute_force_does_up_to_the_hit() {
    let rng = &mut Rng::with_seed(3);
    let mut scenes: Vec<_> = melted(rng).map(|(foam, slice)| Scene::new(foam, slice, 0.05, 0.01)).collect();
    scenes.push(Scene::new(Foam::new(Lattice::Z4, 0), Slice::at_w(0.0), 0.0, 0.01));
    for mut rig in rigs() {
        for scene in &scenes {
            let (sites, hits) = (local_sites(&scene.foam, &scene.slice), rig.shoot(scene, [0, 0]).unwrap());
            let layers: Vec<_> =
                (0..14).map(|film| [2, 3].map(|what| rig.shoot(scene, [what, film]).unwrap())).collect();
            let (first, mut checked) = (scene.foam.nearest(scene.slice.origin()).unwrap().site, 0);
            for (x, y, pixel) in hits.enumerate_pixels() {
                let reach = Some(fraction(pixel.0) * 8.0).filter(|&hit| hit > 0.0).unwrap_or(4.0) / 1.0001;
                let expected = brute_crossings(&sites, DVec3::ZERO, LENS.direction(UVec2::new(x, y)), reach);
                let mut near = first;
                for (index, [distances, cells]) in layers.iter().enumerate() {
                    let (shown, [from, to, facing, _]) =
                        (fraction(distances[(x, y)].0) * 8.0, cells[(x, y)].0);
                    let Some(&(distance, slant, far)) = expected.get(index) else {
                        assert_eq!(shown, 0.0, "({x}, {y}) has a film too many");
                        break;
                    };
                    assert!(
                        (shown - distance).abs() < 2e-6 / slant * distance.max(1.0),
                        "({x}, {y}): {shown} for {distance}"
                    );
                    assert!(
                        (from, to) == (scene.label(near), scene.label(far))
                            && (f64::from(facing) - slant * 255.0).abs() < 1.0
                    );
                    (near, checked) = (far, checked + 1);
                }
            }
            assert!(checked > 4000, "{checked}");
        }
    }
}

#[test]
fn a_picture_of_no_size_or_too_many_pixels_is_an_error() {
    let mut scene = Scene::new(Foam::new(Lattice::Z4, 0), Slice::at_w(0.0), 0.0, 0.05);
    scene.view.lens.size = UVec2::splat(1 << 20);
    let failure = rigs().next().unwrap().shoot(&scene, [0, 0]).unwrap_err();
    std::assert_matches!(failure.downcast_ref(), Some(DrawError::BadSize { .. }));
}
