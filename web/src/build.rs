//! Writes the site.

use std::fs;
use std::path::Path;

use crate::Failure;

/// Each app's folder, name and description.
const APPS: [[&str; 3]; 2] = [
    ["plateau", "PLATEAU", "Fly through a slice of a four-dimensional foam."],
    ["iris4", "IRIS⁴", "Shape a rainbow in four dimensions."],
];
/// Files that go in as they are: from the project's root, and into the site's.
const COPIED: [[&str; 2]; 8] = [
    ["web/pages/index.html", "index.html"],
    ["web/pages/site.css", "site.css"],
    ["web/pages/icon.svg", "icon.svg"],
    ["web/pages/loader.js", "loader.js"],
    ["docs/images/plateau.jpg", "plateau.jpg"],
    ["docs/images/iris4.jpg", "iris4.jpg"],
    ["crates/shell/fonts/Inter-Bold.otf", "Inter-Bold.otf"],
    ["crates/shell/fonts/OFL.txt", "OFL.txt"],
];
const METADATA: &str = "client-metadata.json";

fn app(wasm: &Path, folder: &Path, [id, name, about]: [&str; 3], metadata_url: &str) -> Result<(), Failure> {
    let input = wasm.join(id).with_extension("wasm");
    // A new build gets a new folder, so that no cache can mix its files with an old one's.
    let build = format!("build-{:08x}", crc32fast::hash(&fs::read(&input)?));
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let (entry, is_build) = entry.map(|entry| {
            (
                entry.path(),
                entry
                    .file_name()
                    .to_str()
                    .is_some_and(|name| name.starts_with("build-") && name.len() == build.len()),
            )
        })?;
        if is_build && entry.join("app_bg.wasm").exists() {
            fs::remove_dir_all(entry)?;
        }
    }
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(input)
        .out_name("app")
        .web(true)?
        .remove_name_section(true)
        .generate(folder.join(&build))?;

    let module = fs::read(folder.join(&build).join("app_bg.wasm"))?;
    let bytes = module.len().to_string();
    let fields = [
        ("{name}", name),
        ("{about}", about),
        ("{build}", &build),
        ("{bytes}", &bytes),
        ("{metadata}", metadata_url),
    ];
    let page = fields.iter().fold(include_str!("../pages/app.html").to_owned(), |page, (field, value)| {
        page.replace(field, value)
    });
    fs::write(folder.join("index.html"), page)?;
    eprintln!(
        "{name}: {:.2} MB gzipped",
        miniz_oxide::deflate::compress_to_vec(&module, 6).len() as f64 / 1e6
    );
    Ok(())
}

pub fn site(wasm: &Path, out: &Path, address: Option<&str>) -> Result<(), Failure> {
    let plain = |address: &&str| {
        address.starts_with("https://") && !address.contains(['"', '<', '>', '&', '?', '#', ' '])
    };
    let home = address
        .map(|address| Some(address).filter(plain).ok_or("give --site an https:// address of a folder"));
    let game = home.transpose()?.map(|home| format!("{}/plateau/", home.trim_end_matches('/')));
    let metadata_url = game.as_ref().map_or_default(|game| format!("{game}{METADATA}"));
    let metadata =
        game.map(|game| four_board::client_metadata("PLATEAU", &metadata_url, &game)).transpose()?;

    for [id, name, about] in APPS {
        app(wasm, &out.join(id), [id, name, about], if id == "plateau" { &metadata_url } else { "" })?;
    }
    for [from, to] in COPIED {
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(from), out.join(to))?;
    }
    let file = out.join("plateau").join(METADATA);
    match metadata {
        Some(metadata) => fs::write(file, metadata)?,
        None if file.exists() => fs::remove_file(file)?,
        None => {}
    }
    eprintln!("The site is in {}", out.display());
    Ok(())
}
