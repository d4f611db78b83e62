/// The least share of the screen's pixels that is drawn.
const FLOOR: f64 = 0.35;
/// Seconds with no late frame before the picture sharpens.
const CALM: f64 = 2.5;
/// Frames in one judgement.
const WINDOW: u32 = 12;

/// How many refreshes the GPU made a frame miss, from the scenes that it has still not finished once the
/// frame is presented, and from the refreshes that presenting took.
///
/// If it has finished them all, then however long that took, the display was only keeping its own pace.
/// A software driver is the exception: it finishes each frame inside the call that presents it.
pub(crate) fn refreshes_missed(unfinished: u32, held: f64, in_software: bool) -> u32 {
    if unfinished == 0 && !in_software { 0 } else { unfinished.saturating_sub(1).max((held - 0.25) as u32) }
}

/// Chooses what share of the screen's pixels to draw, so as to keep up with the display.
///
/// It goes by how long frames are left waiting on the GPU, counted in refreshes, so it behaves the
/// same at any refresh rate. It gives way when one frame in three is late, and by a quarter when far
/// behind, down to 0.35. It sharpens after 2.5 seconds with none late.
#[derive(Clone, Copy, Debug)]
pub struct Governor {
    share: f64,
    frames: u32,
    late: u32,
    missed: u32,
    calm: f64,
}

impl Default for Governor {
    fn default() -> Self {
        Self { share: 1.0, frames: 0, late: 0, missed: 0, calm: 0.0 }
    }
}

impl Governor {
    /// The share of pixels to draw, from 0.35 to 1.
    #[must_use]
    pub fn share(&self) -> f64 {
        self.share
    }

    /// Takes a frame that lasted `seconds`, in which the GPU made `missed` refreshes go by.
    pub fn observe(&mut self, missed: u32, seconds: f64) {
        self.frames += 1;
        self.late += u32::from(missed > 0);
        self.missed += missed.min(2);
        self.calm = if missed > 0 { 0.0 } else { self.calm + seconds };
        let factor = if 3 * self.late >= WINDOW {
            if self.missed >= self.frames { 0.75 } else { 0.9 }
        } else if self.calm >= CALM {
            self.calm = 0.0;
            1.15
        } else if self.frames >= WINDOW {
            1.0
        } else {
            return;
        };
        *self = Self { share: (self.share * factor).clamp(FLOOR, 1.0), calm: self.calm, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs for `seconds` on a GPU that needs `load` refreshes for all the pixels. Gives the share of late frames.
    fn play(governor: &mut Governor, hertz: f64, load: f64, seconds: f64) -> f64 {
        let (mut time, mut frames, mut late) = (0.0, 0.0, 0.0);
        while time < seconds {
            let refreshes = (load * governor.share()).ceil();
            governor.observe(refreshes as u32 - 1, refreshes / hertz);
            (time, frames, late) =
                (time + refreshes / hertz, frames + 1.0, late + f64::from(refreshes > 1.0));
        }
        late / frames
    }

    #[test]
    fn only_waiting_on_the_gpu_makes_a_frame_late() {
        let throttled_display = refreshes_missed(0, 2.0, false);
        let one_frame_in_flight = refreshes_missed(1, 1.1, false);
        let quick_software = refreshes_missed(0, 0.9, true);
        assert_eq!([throttled_display, one_frame_in_flight, quick_software], [0; 3]);
        assert_eq!(
            [
                refreshes_missed(1, 1.9, false),
                refreshes_missed(3, 0.1, false),
                refreshes_missed(0, 3.5, true)
            ],
            [1, 2, 3]
        );
    }

    #[test]
    fn it_settles_just_under_what_the_gpu_can_do_at_any_refresh_rate() {
        for hertz in [30.0, 60.0, 144.0, 240.0] {
            let mut governor = Governor::default();
            play(&mut governor, hertz, 1.8, 2.0);
            assert!(play(&mut governor, hertz, 1.8, 60.0) < 0.08);
            assert!((0.75..1.16).contains(&(governor.share() * 1.8)), "{hertz} Hz: {governor:?}");
        }
    }

    #[test]
    fn it_stops_at_the_floor_and_sharpens_only_after_a_calm() {
        let mut governor = Governor::default();
        play(&mut governor, 60.0, 10.0, 5.0);
        play(&mut governor, 60.0, 0.5, 2.4);
        assert_eq!(governor.share(), 0.35);
        play(&mut governor, 60.0, 0.5, 0.2);
        assert!(governor.share() > 0.35);
        play(&mut governor, 60.0, 0.5, 20.0);
        assert_eq!(governor.share(), 1.0);
    }

    #[test]
    fn one_late_frame_in_three_counts_and_one_in_five_does_not() {
        for (every, missed, frames, share) in [(5, 1, 600, 1.0), (3, 1, 12, 0.9), (1, 3, 4, 0.75)] {
            let mut governor = Governor::default();
            (0..frames)
                .for_each(|frame| governor.observe(if frame % every == 0 { missed } else { 0 }, 1.0 / 60.0));
            assert_eq!(governor.share(), share);
        }
    }
}
