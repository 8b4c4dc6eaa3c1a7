//! Web pages that are one file and ask the network for nothing.

use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, json};

use super::{Film, PALETTE};

/// The scripts that every page has, by the names under which they are imported.
const SHARED: [(&str, &str); 8] = [
    ("giveway/board.js", include_str!("web/board.js")),
    ("giveway/film.js", include_str!("web/film.js")),
    ("giveway/gestures.js", include_str!("web/gestures.js")),
    ("giveway/ground.js", include_str!("web/ground.js")),
    ("giveway/page.js", include_str!("web/page.js")),
    ("giveway/paint.js", include_str!("web/paint.js")),
    ("giveway/stage.js", include_str!("web/stage.js")),
    ("giveway/transport.js", include_str!("web/transport.js")),
];

/// The browser enforces that nothing comes from outside the file.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; style-src 'unsafe-inline'; img-src data:";

/// A page that draws with the shared scripts. Only its cargo may hold what users wrote.
pub struct Page<'a> {
    /// The HTML of its title and body.
    pub body: &'a str,
    /// Its own JavaScript modules, by the names under which they are imported. The first is run.
    pub modules: &'a [(&'a str, &'a str)],
}

impl Page<'_> {
    /// Writes the page. Its scripts get the bytes that `cargo` writes from `unpack()`.
    pub fn write(&self, out: &mut dyn Write, cargo: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let palette = format!("export default {PALETTE}");
        let modules = SHARED.into_iter().chain([("giveway/palette.json", &*palette)]).chain(self.modules.to_vec());
        let address = |source| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source));
        let imports: Map<_, _> = modules.map(|(name, source)| (name.into(), address(source).into())).collect();

        writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(out, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        writeln!(out, r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#)?;
        writeln!(out, r#"<link rel="icon" href="data:,">"#)?;
        writeln!(out, "<style>\n{}</style>", include_str!("web/style.css"))?;
        writeln!(out, r#"<script type="importmap">{}</script>"#, json!({ "imports": imports }))?;
        write!(out, r#"{}<script type="application/gzip" id="cargo">"#, self.body)?;
        let text = EncoderWriter::new(&mut *out, &BASE64_STANDARD);
        let mut packed = BufWriter::new(GzEncoder::new(text, Compression::new(4)));
        cargo(&mut packed)?;
        packed.into_inner()?.finish()?.finish()?;
        let main = self.modules.first().map_or("", |(name, _)| name);
        writeln!(out, "</script>\n<script type=\"module\">import \"{main}\";</script>\n</html>")
    }
}

impl Film {
    /// Writes a page that plays the film, or shows its routes.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let modules = &[("giveway/replay.js", include_str!("web/replay.js"))];
        Page { body: include_str!("web/replay.html"), modules }.write(out, |out| Ok(serde_json::to_writer(out, self)?))
    }
}
