//! Pictures, and a file to draw them in each format.

mod items;
mod look;
pub mod png;
mod raster;
pub mod svg;
mod tikz;

use std::io::{Result, Write};

pub use items::{Anchor, Picture};
pub use look::{End, Face, Look, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Svg,
    Png,
    Tikz,
}

impl Medium {
    /// `description` is for those who cannot see the picture.
    pub fn draw(self, out: &mut impl Write, picture: &Picture, description: &str) -> Result<()> {
        match self {
            Self::Svg => svg::write(out, picture, description),
            Self::Png => raster::write(out, picture, description),
            Self::Tikz => tikz::write(out, picture),
        }
    }
}
