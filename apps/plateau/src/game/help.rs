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
                                  Look, twist, tip or slide out of it, and cells are born, die and flip. The panel shows the \
                                  whole 4D cell that you are in.";

pub(super) const LABYRINTH: &str = "Find the beacon. Walls stop you, and doors are the clear films. An arrow points to a door \
                                    that is out of view, and a diamond marks one that is outside your slice: look ana or kata \
                                    until it opens. Rooms that you have left turn grey, and dots show your trail.";

pub(super) fn show(ui: &mut Ui, text: &str) {
    ui.label(text);
    note(ui, FOURTH);
}
