//! Kinds of file that people try and that crossflip does not read, known by how they begin.

use super::options::Parsed;
use super::source::Source;
use crate::error::{Cause, ParseError};

const TO_PBM: &str = "convert it to a black-and-white PBM (P1 or P4)";
const UNPACK: &str = "unpack it first";
const TO_CSV: &str = "save the sheet or the array as CSV";

const SIGNATURES: [(&[u8], &str, &str); 11] = [
    (b"\x1f\x8b", "a gzip file", "unpack it with gunzip, or pipe it through zcat"),
    (b"\xfd7zXZ", "an xz file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
    (b"BZh", "a bzip2 file", UNPACK),
    (b"PK\x03\x04", "a zip archive, such as an xlsx or ods spreadsheet or NumPy's .npz", TO_CSV),
    (b"\xd0\xcf\x11\xe0", "an xls spreadsheet or another Office file", "save the sheet as CSV"),
    (b"\x93NUMPY", "a NumPy .npy file", "write the array with numpy.savetxt"),
    (b"\x89PNG", "a PNG image", TO_PBM),
    (b"\xff\xd8\xff", "a JPEG image", TO_PBM),
    (b"%PDF-", "a PDF document", "copy the board out as text"),
    (b"{\\rtf", "a rich text (RTF) document", "save it as plain text"),
];

pub(super) fn refuse(source: &mut Source) -> Parsed<()> {
    for (signature, kind, advice) in SIGNATURES {
        // Waiting for more bytes than that would stall a conversation about small boards.
        if source.peek(1)?.starts_with(&signature[..1])
            && source.peek(signature.len())?.starts_with(signature)
        {
            return Err(unsupported(kind, advice));
        }
    }
    if source.peek(1)?.starts_with(b"P") && is_greyscale(source.peek(64)?) {
        return Err(unsupported("a greyscale or colour Netpbm image", TO_PBM));
    }
    Ok(())
}

pub(super) fn unsupported(kind: &str, advice: &str) -> ParseError {
    ParseError::new(1, 1, format!("this is {kind}")).edit(advice).due_to(Cause::UnsupportedFormat)
}

/// `P2` is also a fair title for a board, so the rest of a header must follow it.
fn is_greyscale(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&start[..start.len().min(64)]);
    let lines: Vec<Vec<&str>> =
        text.lines().take(3).map(|line| line.split_ascii_whitespace().collect()).collect();
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    match lines.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        [["P2" | "P3" | "P5" | "P6", word, ..], ..] => is_number(word) || word.starts_with('#'),
        [["P2" | "P3" | "P5" | "P6"], [_, _], [depth]] if is_number(depth) => true,
        [["P2" | "P3" | "P5" | "P6" | "P7"], [word, ..], ..] => {
            word.contains(|symbol| ('2'..='9').contains(&symbol)) || word.starts_with('#') || *word == "WIDTH"
        }
        _ => false,
    }
}
