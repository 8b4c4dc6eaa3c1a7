//! Builds the playground as one page: `cargo run -p giveway-playground [FILE]`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use giveway_cli::picture::Page;
use serde_json::{Value, json};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<(), Box<dyn Error>> {
    let scenes = json!({
        "town": include_str!("../scenes/town.toml"),
        "avoidance": include_str!("../scenes/avoidance.toml"),
        "stalling": include_str!("../scenes/stalling.toml"),
        "groups": include_str!("../scenes/groups.toml"),
        "deadlocks": include_str!("../scenes/deadlocks.toml"),
    });
    let modules = &[
        ("playground/main.js", include_str!("../web/main.js")),
        ("playground/crowd.js", include_str!("../web/crowd.js")),
        ("playground/library.js", include_str!("../web/library.js")),
        ("playground/maps.js", include_str!("../web/maps.js")),
        ("playground/search.js", include_str!("../web/search.js")),
        ("playground/session.js", include_str!("../web/session.js")),
        ("playground/tools.js", include_str!("../web/tools.js")),
        ("playground/scenes", &format!("export default {scenes}")),
    ];
    let body = &format!("<style>\n{}</style>\n{}", include_str!("../web/style.css"), include_str!("../web/body.html"));

    let library = compile()?;
    let (wasm, mut page) = (fs::read(&library)?, Vec::new());
    Page { body, modules }.write(&mut page, |out| out.write_all(&wasm))?;
    let target_folder = library.ancestors().nth(3).unwrap_or(Path::new(""));
    let path = std::env::args_os().nth(1).map_or(target_folder.join("playground.html"), PathBuf::from);
    fs::write(&path, &page)?;
    println!("Open {} ({} KB)", path.display(), page.len() / 1000);
    Ok(())
}

/// Compiles this package's library to WebAssembly, and says where that is.
fn compile() -> Result<PathBuf, Box<dyn Error>> {
    let built = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["rustc", "--lib", "--crate-type=cdylib", "--profile=playground", "--target", TARGET])
        .arg("--message-format=json-render-diagnostics")
        .stderr(std::process::Stdio::inherit())
        .output()?;
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>().flatten();
    let files = messages.filter_map(|message| message["filenames"][0].as_str().map(PathBuf::from));
    let library = files.last().filter(|_| built.status.success());
    Ok(library.ok_or(format!("the build failed; it needs `rustup target add {TARGET}`"))?)
}
