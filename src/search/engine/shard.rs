//! One of several processes that share a proof.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::limits;

/// One of N even shares of a [`Proof`](crate::Proof), written K/N with K from 1.
///
/// ```
/// use crossflip::Shard;
///
/// assert_eq!("3/8".parse::<Shard>()?, Shard::new(3, 8)?);
/// assert!(Shard::new(0, 8).is_err());
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    count: usize,
    number: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Share `number` of `count`.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless `number` is from 1 to `count`; [`Error::Limit`] past 65,536 shards.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        if count > limits::SHARDS {
            Err(Error::limit(format!("{count} shards are over the limit of {}", limits::SHARDS)))
        } else if (1..=count).contains(&number) {
            Ok(Self { number, count })
        } else {
            Err(Error::invalid(format!("there is no shard {number}/{count}: in K/N, K runs from 1 to N")))
        }
    }

    /// K, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// N.
    pub fn count(self) -> usize {
        self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, count)| (number.trim().parse(), count.trim().parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(Error::invalid("a shard is written K/N, such as 3/8")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
