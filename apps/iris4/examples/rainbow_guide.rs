//! Prints the tables of docs/rainbow.md. With `views`, it prints the arguments of its pictures instead.

use iris4::optics::{Bow, Order, refractive_index};
use iris4::toy::conic_name;
use iris4::world::{Control, Scene};

fn main() {
    let usual = Scene::default();
    let (dip, level) = usual.sun.height.sin_cos();
    let parabola =
        ((Scene::theta().sin() + dip * usual.gaze.pitch.sin()) / (level * usual.gaze.pitch.cos())).acos();
    let views = [
        (Control::Pitch, -22.0),
        (Control::Turn, 20.0),
        (Control::Turn, (parabola.to_degrees() * 10.0).round() / 10.0),
        (Control::Turn, 60.0),
        (Control::Look, 25.0),
        (Control::Look, 35.0),
        (Control::Look, 40.0),
        (Control::Look, 50.0),
    ];
    if std::env::args().any(|word| word == "views") {
        return views.iter().for_each(|(control, degrees)| println!("--{}={degrees}", control.id()));
    }

    println!("| light | index of water | primary bow | secondary bow |\n|---|---|---|---|");
    for nanometres in [400.0, 550.0, 700.0] {
        let [primary, secondary] =
            [Order::Primary, Order::Secondary].map(|order| Bow::new(order, nanometres).angle().to_degrees());
        println!(
            "| {nanometres} nm | {:.4} | {primary:.2}° | {secondary:.2}° |",
            refractive_index(nanometres)
        );
    }
    for four in views.chunks(4) {
        println!("\n| view | aF | aR | aU | aN | e | bow |\n|---|---|---|---|---|---|---|");
        for &(control, degrees) in four {
            let mut scene = usual;
            control.set(&mut scene, degrees);
            let (a, Some(conic)) = (scene.antisolar(), scene.cone().map(|cone| cone.on_screen())) else {
                continue;
            };
            let numbers = [a.z, a.x, a.y, a.w, conic.eccentricity()]
                .map(|x| format!("{:.2}", (x * 100.0).round() / 100.0 + 0.0).replace('-', "−"));
            println!(
                "| `--{} {degrees}` | {} | {} |",
                control.id(),
                numbers.join(" | "),
                conic_name(conic.kind(0.005)).to_lowercase()
            );
        }
    }
}
