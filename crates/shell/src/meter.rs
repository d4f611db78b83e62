/// Frame figures, averaged over half a second so that they can be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    seconds: f64,
    frames: f64,
    late: f64,
    pub frames_per_second: f64,
    pub late_share: f64,
}

impl Meter {
    pub fn observe(&mut self, missed: u32, seconds: f64) {
        self.seconds += seconds;
        self.frames += 1.0;
        self.late += f64::from(missed > 0);
        if self.seconds >= 0.5 {
            let (frames_per_second, late_share) = (self.frames / self.seconds, self.late / self.frames);
            *self = Self { frames_per_second, late_share, ..Self::default() };
        }
    }
}
