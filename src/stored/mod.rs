//! Values as they are saved. Each public type has a plain form, so that its fields stay free to change, and is
//! read back through the checks of its constructors. docs/library.md shows the forms.

pub mod file;
#[cfg(feature = "serde")]
mod impls;
pub mod link;
#[cfg(feature = "serde")]
mod outcome;
mod puzzle;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;

trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;

    fn from_form(form: Self::Form) -> Result<Self>;
}
