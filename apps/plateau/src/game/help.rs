//! What the help says.

use four_shell::egui::Ui;
use four_shell::theme::note;

const FOURTH: &str = "You see one 3D slice of a 4D foam. The direction that you cannot see along has two ways: ana, \
                      shown warm, and kata, shown cool. The compass shows the world’s four axes: those in your slice as \
                      needles, and on its bar how far each leans out of it.";

pub(super) const FLIGHT: &str = "Fly through the films, and miss the edges and the crimson cells. Steer with the mouse, \
                                 the keys or a stick. Every turn also swings your slice, so cells are born and vanish \
                                 round you; flying straight changes nothing.";

pub(super) const WATCH: &str = "This run is being flown again from its inputs. Space pauses, ← and → go back and on, \
                                and the bar goes anywhere.";

pub(super) const EXPLORE: &str = "Nothing here can hurt you. Moving and turning within your slice leave the foam as it is. \
    Look, twist, tip or slide out of it, and cells are born and die, or flip: gain or lose a face.\n\n\
    The panel shows the whole 4D cell that you are in, flattened in one of four ways. Jitter shakes the crystal. Coupling \
    and tilt make plain turns swing your slice, as they do in a race. OBJ is a file for 3D programs, and 4OFF for 4D ones.";

pub(super) const LABYRINTH: &str = "Find the beacon. Walls stop you, and doors are the shimmering films. An arrow points to a \
    door that is out of view. From the third beacon on, a diamond marks a door outside your slice: turn ana or kata until it \
    opens. Rooms that you have left turn grey, dots show your trail, and the compass’s gold needle points straight at the beacon.";

pub(super) fn show(ui: &mut Ui, text: &str) {
    ui.label(text);
    note(ui, FOURTH);
}
