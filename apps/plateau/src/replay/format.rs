//! The replay file. docs/boards.md gives the layout.

use jiff::civil::Date;

use super::{Ending, Flier, MOST_BYTES, MOST_STEPS, Refusal, Replay};
use crate::sim::{Course, Mode, RULES, Stick};

const MAGIC: &[u8] = b"PLATEAU";
const FORMAT: u8 = 1;
/// The longest DID that the AT Protocol allows.
const LONGEST_PLAYER: usize = 2048;
/// The farthest that a practice run may start, in cells.
const FARTHEST_START: u32 = 1_000_000;

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Refusal> {
    let (first, rest) = bytes.split_first_chunk().ok_or(Refusal::Cut)?;
    *bytes = rest;
    Ok(*first)
}

/// Each axis in turn, as its changes: a hand moves smoothly, so they are small and deflate well.
fn changes(inputs: &[Stick]) -> Vec<u8> {
    let axes: [fn(&Stick) -> i8; 3] = [|stick| stick.pitch, |stick| stick.yaw, |stick| stick.roll];
    let change =
        |last: &mut i8, now: i8| Some(now.wrapping_sub(std::mem::replace(last, now)).cast_unsigned());
    axes.into_iter().flat_map(|axis| inputs.iter().map(axis).scan(0, change)).collect()
}

fn inputs(deflated: &[u8], steps: usize) -> Result<Vec<Stick>, Refusal> {
    let changes = miniz_oxide::inflate::decompress_to_vec_with_limit(deflated, 3 * steps + 1).ok();
    let changes = changes
        .filter(|changes| changes.len() == 3 * steps)
        .ok_or(Refusal::Altered("its inputs do not match its length"))?;
    let mut stick = Stick::default();
    let next = |step: usize| {
        for (axis, value) in [&mut stick.pitch, &mut stick.yaw, &mut stick.roll].into_iter().enumerate() {
            *value = value.wrapping_add_unsigned(changes[axis * steps + step]);
        }
        if stick.is_possible() { Ok(stick) } else { Err(Refusal::TooFast(step as u32 + 1)) }
    };
    (0..steps).map(next).collect()
}

/// What lies between the length and the checksum, if they hold.
fn body(file: &[u8]) -> Result<&[u8], Refusal> {
    if file.len() > MOST_BYTES {
        return Err(Refusal::TooLarge);
    }
    let unknown =
        if MAGIC.starts_with(file) && !file.is_empty() { Refusal::Cut } else { Refusal::NotAReplay };
    let mut rest = file.strip_prefix(MAGIC).ok_or(unknown)?;
    let ([format], length) = (take(&mut rest)?, u32::from_le_bytes(take(&mut rest)?));
    let (body, checksum) = rest.split_last_chunk().ok_or(Refusal::Cut)?;
    if file.len() < length as usize {
        Err(Refusal::Cut)
    } else if file.len() != length as usize
        || crc32fast::hash(&file[..file.len() - 4]).to_le_bytes() != *checksum
    {
        Err(Refusal::Altered("its checksum is wrong"))
    } else if format != FORMAT {
        Err(Refusal::Format(format))
    } else {
        Ok(body)
    }
}

impl Replay {
    /// The file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Course { mode, seed, day } = self.course;
        let (year, month, day) = day.map_or((0, 0, 0), |day| (day.year(), day.month(), day.day()));
        let body = [
            &RULES.to_le_bytes()[..],
            &[mode as u8, self.flier as u8],
            &seed.to_le_bytes(),
            &year.to_le_bytes(),
            &[month.cast_unsigned(), day.cast_unsigned()],
            &self.start.to_le_bytes(),
            &(self.inputs.len() as u32).to_le_bytes(),
            &self.ending.metres.to_le_bytes(),
            &self.ending.digest.to_le_bytes(),
            &(self.player.len() as u16).to_le_bytes(),
            self.player.as_bytes(),
            &miniz_oxide::deflate::compress_to_vec(&changes(&self.inputs), 4),
        ]
        .concat();
        let length = (MAGIC.len() + 1 + 4 + body.len() + 4) as u32;
        let mut file = [MAGIC, &[FORMAT], &length.to_le_bytes(), &body].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// Reads a file, and checks all that can be checked without flying.
    ///
    /// # Errors
    /// With the reason that it is refused.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Refusal> {
        let bytes = &mut body(file)?;
        let rules = u16::from_le_bytes(take(bytes)?);
        if rules != RULES {
            return Err(Refusal::Rules(rules));
        }
        let [mode, flier] = take(bytes)?;
        let mode = *Mode::ALL.get(usize::from(mode)).ok_or(Refusal::Altered("there is no such crystal"))?;
        let flier =
            *Flier::ALL.get(usize::from(flier)).ok_or(Refusal::Altered("there is no such kind of run"))?;
        let seed = u64::from_le_bytes(take(bytes)?);
        let course = match (i16::from_le_bytes(take(bytes)?), take(bytes)?.map(u8::cast_signed)) {
            (0, [0, 0]) => Course::new(mode, seed),
            (year, [month, day]) => {
                let day = Date::new(year, month, day)
                    .ok()
                    .filter(|_| year > 0)
                    .ok_or(Refusal::Altered("there is no such day"))?;
                Some(Course::daily(mode, day))
                    .filter(|daily| daily.seed == seed)
                    .ok_or(Refusal::WrongSeed(day))?
            }
        };
        let (start, steps) = (u32::from_le_bytes(take(bytes)?), u32::from_le_bytes(take(bytes)?));
        if start > if flier == Flier::Practice { FARTHEST_START } else { 0 } {
            return Err(Refusal::Altered("it has a head start"));
        }
        if steps > MOST_STEPS {
            return Err(Refusal::TooLong);
        }
        let ending =
            Ending { metres: u64::from_le_bytes(take(bytes)?), digest: u64::from_le_bytes(take(bytes)?) };
        let length = u16::from_le_bytes(take(bytes)?).into();
        let (player, deflated) = bytes.split_at_checked(length).ok_or(Refusal::Cut)?;
        if length > LONGEST_PLAYER || !player.iter().all(u8::is_ascii_graphic) {
            return Err(Refusal::Altered("its player is not a DID"));
        }
        let player = String::from_utf8_lossy(player).into();
        Ok(Self { course, flier, start, player, inputs: inputs(deflated, steps as usize)?, ending })
    }
}
