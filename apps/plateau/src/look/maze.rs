//! How the Labyrinth looks.

use four_math::glam::Vec3;
use four_shell::{Failure, wgpu};
use lattice4::Cell;
use march4::gpu::FoamView;
use voronoi4::{Face, SliceCell};

use super::Painter;
use super::mood::linear;
use crate::roam::Labyrinth;

/// How far one sees down a passage, in cells.
const VIEW_DISTANCE: f64 = 5.0;
/// Each room has one of these, so that a door shows as a change of colour.
const ROOMS: [u32; 5] = [0x2f7fd6, 0x1fa39a, 0x7460dc, 0x3aa0d0, 0xa558c4];
const VISITED: u32 = 0x5c687c;
const BEACON: u32 = 0xf0c040;

impl Painter {
    /// Records a picture of the maze, which is opaque but for its doors.
    ///
    /// # Errors
    /// If the picture is too large for the GPU.
    pub fn draw_maze(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        maze: &Labyrinth,
        view: FoamView,
    ) -> Result<(), Failure> {
        // Only the walls of rooms that are a few doors away can show.
        let near: Vec<_> = maze
            .rooms
            .maze
            .flood(maze.room())
            .take_while(|&(_, doors)| doors <= 7)
            .take(256)
            .map(|(room, _)| Cell::from(room))
            .collect();
        let paint = |room: Cell| match maze.world().foam.hash(room).bits() {
            _ if room == maze.beacon() => linear(BEACON),
            bits if maze.has_visited(room) && room != maze.room() => {
                linear(VISITED).lerp(linear(ROOMS[(bits % 5) as usize]), 0.15)
            }
            bits => linear(ROOMS[(bits % 5) as usize]),
        };
        let wall = |behind: SliceCell<Cell>, face: Face<Cell>| {
            let room = face
                .neighbour()
                .filter(|room| near.contains(room) && !maze.rooms.is_open(*room, behind.site()))?;
            let shade = 0.8 + 0.4 * maze.world().foam.hash(behind.site()).unit(5) as f32;
            Some((paint(room) * Vec3::splat(shade)).extend(-1.0).into())
        };
        self.draw_walled(encoder, target, maze.world(), &FoamView { distance: VIEW_DISTANCE, ..view }, wall)
    }
}
