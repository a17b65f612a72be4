//! The limits past which input is refused. docs/limits.md states them for users.

/// Cells on a board: 32768 x 32768.
pub const CELLS: usize = 1 << 30;
/// Rows or columns of a board.
pub const SIDE: usize = 1 << 24;
/// Entries in a matrix: 65536 x 65536, or 512 MiB.
pub const MATRIX_ENTRIES: u64 = 1 << 32;
/// Rows or columns of a stencil.
pub const STENCIL_SIDE: usize = 63;
/// Buttons in a wiring, or vertices in a graph.
pub const BUTTONS: usize = 1 << 20;
/// Connections from a button to a cell, in a whole wiring.
pub const WIRES: usize = 1 << 26;
/// Edges of a graph, repeats counted.
pub const EDGES: usize = 1 << 24;
/// Cells that breadth-first search accepts: it keeps a byte for every state.
pub const BFS_CELLS: usize = 25;
/// States times buttons for breadth-first search.
pub const BFS_MOVES: u64 = 1 << 31;
/// Nullity times presses, for the quiet patterns that are held in memory at once.
pub const QUIET_BITS: usize = 1 << 31;
/// Nullity up to which solutions are listed, at four bytes each.
pub const LISTED_NULLITY: usize = 26;
/// Rank up to which boards are counted by distance, at a byte for each solvable board.
pub const DISTANCE_RANK: usize = 30;
/// Cells for counting by distance, so that a board far too large is refused without finding its rank.
pub const DISTANCE_CELLS: usize = 1 << 16;
/// Solvable boards times nullity for counting by distance.
pub const DISTANCE_MOVES: u64 = 1 << 36;
/// Bytes in a line of text.
pub const LINE_BYTES: usize = 1 << 27;
/// Depth of brackets in a nested list.
pub const NESTING: usize = 8;
/// Lines in a row that hold no data, so that an endless stream of them ends.
pub const IDLE_LINES: usize = 1 << 21;
/// The largest count of boards that is told from a row of 0 and 1 by reading the whole batch ahead.
pub const DOUBTFUL_COUNT: usize = 1_111_111;
/// Entries that a Matrix Market file may list beyond one for each place, as repeated coordinates.
pub const REPEATED_ENTRIES: u64 = 1 << 22;
/// Lines of title above a board, or of comment below it.
pub const TITLE_LINES: usize = 100;
/// Cells in a Flip game ID that is written: its matrix is then within the limit on wirings.
pub const FLIP_CELLS: usize = 8192;
/// Cells in an SVG picture.
pub const SVG_CELLS: usize = 250_000;
/// Cells of all the boards that are drawn in an analysis's SVG picture, and in its PNG.
pub const SVG_GALLERY_CELLS: usize = 1 << 23;
pub const PNG_GALLERY_CELLS: usize = 1 << 28;
/// Cells (holes counted) and presses in a lesson that shows its matrices. The page packs them in 64 bits.
pub const LESSON_CELLS: usize = 64;
/// Cells (holes counted) and presses in a lesson that is only a summary.
pub const SUMMARY_CELLS: usize = 10_000;
/// Exercises on a worksheet.
pub const EXERCISES: usize = 1000;
/// Rows or columns of a board that a lesson or a worksheet draws.
pub const DRAWN_SIDE: usize = 25;
/// Boards that are made with none twice, and so are held at once, and their cells in all.
pub const DISTINCT_BOARDS: usize = 1 << 22;
pub const DISTINCT_CELLS: usize = 1 << 31;
/// Shards of one proof.
pub const SHARDS: usize = 1 << 16;
/// Threads in a pool.
pub const THREADS: usize = 1024;
