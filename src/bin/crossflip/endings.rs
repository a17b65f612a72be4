//! What the ending of an output's name says about its format.

use std::path::Path;

use super::choices::{self, Choices};
use super::exit::Failure;

/// Endings that differ from the name of their format.
const ALIASES: [(&str, &str); 7] = [
    ("htm", "html"),
    ("jsonl", "json"),
    ("md", "markdown"),
    ("mm", "mtx"),
    ("ndjson", "json"),
    ("tex", "latex"),
    ("txt", "text"),
];

/// Formats that other programs expect of such a file. Any other ending, such as `.out`, promises nothing.
const PROMISES: &str = "csv html json latex markdown mtx pbm png svg \
    tsv xml yaml yml toml xhtml ipynb tikz typ dot graphml alist lp wcnf cnf proof \
    pdf ps eps rtf doc docx odt xls xlsx xlsm ods numbers ppt pptx odp epub \
    jpg jpeg gif bmp tif tiff webp avif heic ico pgm ppm pnm svgz \
    zip gz tgz bz2 xz zst 7z tar npy npz mat pkl pickle parquet feather h5 hdf5 sqlite";

/// The format that the ending names, if it names one. An ending that promises any other is refused.
pub fn format<F: Copy>(path: &Path, formats: Choices<F>) -> Result<Option<F>, Failure> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = ALIASES.into_iter().find(|&(alias, _)| alias == ending).map_or(&*ending, |(_, name)| name);
    // A command writes a whole document or a picture for one, and never both.
    let format =
        choices::named(formats, name).or_else(|| choices::named(formats, &name.replace("latex", "tikz")));
    if format.is_none() && PROMISES.split(' ').any(|promise| promise == name) {
        let names: Vec<&str> = formats.iter().map(|format| format.0).collect();
        return Failure::refused(format!(
            "this command cannot write a .{ending} file; choose another name, or give --format ({})",
            names.join(", ")
        ));
    }
    Ok(format)
}
