//! The limits past which input is refused. docs/limits.md states them all; those that a program may want
//! to check for itself are here.

/// Cells on a board: 32768 x 32768.
pub const CELLS: usize = 1 << 30;
/// Rows or columns of a board.
pub const SIDE: usize = 1 << 24;
/// Entries in a matrix: 65536 x 65536, or 512 MiB.
pub const MATRIX_ENTRIES: u64 = 1 << 32;
/// Rows or columns of a stencil.
pub(crate) const STENCIL_SIDE: usize = 63;
/// Buttons in a wiring, or vertices in a graph.
pub const BUTTONS: usize = 1 << 20;
/// Connections from a button to a cell, in a whole wiring.
pub(crate) const WIRES: usize = 1 << 26;
/// Edges of a graph, repeats counted.
pub const EDGES: usize = 1 << 24;
/// Lines and bytes of a graph's file, which is held whole.
pub(crate) const GRAPH_LINES: usize = 1 << 25;
pub(crate) const GRAPH_BYTES: usize = 1 << 30;
/// Depth of subgraphs in DOT.
pub(crate) const SUBGRAPH_DEPTH: usize = 64;
/// Cells that breadth-first search accepts: it keeps a byte for every state.
pub(crate) const BFS_CELLS: usize = 25;
/// States times buttons for breadth-first search.
pub(crate) const BFS_MOVES: u64 = 1 << 31;
/// Nullity times presses, for the quiet patterns that are held in memory at once.
pub(crate) const QUIET_BITS: usize = 1 << 31;
/// Nullity up to which solutions are listed, at four bytes each.
pub(crate) const LISTED_NULLITY: usize = 26;
/// Rank up to which boards are counted by distance, at a byte for each solvable board.
pub(crate) const DISTANCE_RANK: usize = 30;
/// Cells for counting by distance, so that a board far too large is refused without finding its rank.
pub(crate) const DISTANCE_CELLS: usize = 1 << 16;
/// Solvable boards times nullity for counting by distance.
pub(crate) const DISTANCE_MOVES: u64 = 1 << 36;
/// Nullity squared times presses, counted as at least 1024, for the minimum distance: a basis for each pivot.
pub(crate) const DISTANCE_BITS: u64 = 1 << 31;
/// The sum of all the costs, so that any weight fits a signed lane of 32 bits.
pub const TOTAL_COST: u64 = (1 << 31) - 1;
/// Bytes of a target that must be held whole to find its alphabet, besides eight for each cell.
pub const TARGET_BYTES: u64 = 1 << 20;
/// Bytes in a line of text.
pub(crate) const LINE_BYTES: usize = 1 << 27;
/// Depth of brackets in a nested list.
pub(crate) const NESTING: usize = 8;
/// Lines in a row that hold no data, so that an endless stream of them ends.
pub(crate) const IDLE_LINES: usize = 1 << 21;
/// The largest count of boards that is told from a row of 0 and 1 by reading the whole batch ahead.
pub(crate) const DOUBTFUL_COUNT: usize = 1_111_111;
/// Entries that a Matrix Market file may list beyond one for each place, as repeated coordinates.
pub(crate) const REPEATED_ENTRIES: u64 = 1 << 22;
/// Lines of title above a board, or of comment below it.
pub(crate) const TITLE_LINES: usize = 100;
/// Cells in a Flip game ID that is written: its matrix is then within the limit on wirings.
pub(crate) const FLIP_CELLS: usize = 8192;
/// Bytes of a puzzle file, and of a link, which is as much as browsers take.
pub(crate) const PUZZLE_BYTES: usize = 1 << 28;
pub(crate) const LINK_BYTES: usize = 1 << 21;
/// Vertices and edges of a graph that is drawn as one, and buttons that are drawn with their names.
pub(crate) const DRAWN_VERTICES: usize = 1000;
pub(crate) const DRAWN_EDGES: usize = 10_000;
/// Cells in a TikZ picture, which TeX holds in its fixed memory.
pub(crate) const TIKZ_CELLS: usize = 2500;
/// Cells in an SVG picture.
pub(crate) const SVG_CELLS: usize = 250_000;
/// Cells of all the boards that are drawn in an analysis's SVG picture, and in its PNG.
pub(crate) const SVG_GALLERY_CELLS: usize = 1 << 23;
pub(crate) const PNG_GALLERY_CELLS: usize = 1 << 28;
/// Cells (holes counted) and presses in a lesson that shows its matrices. The page packs them in 64 bits.
pub(crate) const LESSON_CELLS: usize = 64;
/// Cells (holes counted) and presses in a lesson that is only a summary.
pub(crate) const SUMMARY_CELLS: usize = 10_000;
/// Exercises on a worksheet.
pub(crate) const EXERCISES: usize = 1000;
/// Rows or columns of a board that a lesson or a worksheet draws.
pub(crate) const DRAWN_SIDE: usize = 25;
/// Buttons on a worksheet.
pub(crate) const DRAWN_BUTTONS: usize = 200;
/// Boards that are made with none twice, and so are held at once, and their cells in all.
pub(crate) const DISTINCT_BOARDS: usize = 1 << 22;
pub(crate) const DISTINCT_CELLS: usize = 1 << 31;
/// Shards of one proof.
pub(crate) const SHARDS: usize = 1 << 16;
/// Threads in a pool.
pub(crate) const THREADS: usize = 1024;
/// Bytes of a contestant's output beyond what the presses themselves could take.
pub(crate) const SPARE_OUTPUT_BYTES: u64 = 1 << 24;
/// Nullity up to which a lesson or the playground counts the shortest solutions: 16 MiB, and a moment.
pub(crate) const TIES_NULLITY: usize = 22;
/// Boards that Python makes at once. Each is held as an object before it joins the stack.
#[cfg(feature = "python")]
pub(crate) const STACKED_BOARDS: usize = 1 << 24;
/// Solutions that Python lists at once, and their presses in all.
#[cfg(feature = "python")]
pub(crate) const LISTED_SOLUTIONS: usize = 1 << 21;
#[cfg(feature = "python")]
pub(crate) const LISTED_PRESSES: usize = 1 << 30;
/// Nullity times presses, for the playground to make quiet patterns.
#[cfg(feature = "web")]
pub(crate) const PLAYGROUND_QUIET_BITS: u64 = 1 << 28;
