//! Boards as text, read by strict grammars that compete.
//!
//! Some lines fit more than one role: `10` is a row or a size, and `----` a row or an underline. Nothing is
//! guessed. The [`Reading`] forks, one for each role, and all go on down the input together until the lines
//! below rule some out, which seldom takes more than one. A board is given out when all that are left agree
//! on it. If they differ, the error names two. If none is left, it is that of the one that got furthest.
//!
//! | layer | files | makes |
//! |---|---|---|
//! | cells | `tokens`, `alphabet`, `row`, `lists` | rows of one line's text |
//! | lines | `line`, `fast`, `lines` | a stream of rows, gaps and other text |
//! | surroundings | `title`, `number`, `table`, `above` | the grammar of each role but a row's |
//! | boards | `draft`, `body`, `tally`, `reading`, `contest` | boards, by one reading and then by all |
//!
//! [`Reading`]: reading::Reading

mod above;
mod alphabet;
mod body;
mod contest;
mod draft;
mod fast;
mod line;
mod lines;
mod lists;
mod number;
mod reading;
mod row;
mod table;
mod tally;
mod title;
mod tokens;

pub(super) use contest::Contest;
