//! Files that invite a wrong reading: tables, titles that could be rows, counts, and other programs' output.

use crossflip::{Board, Reader};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{seeded, size};
use crate::spellings::{Trickle, read};

const BOARD: &str = "++-/-++/--+";

#[test]
fn other_programs_output_is_read() {
    let texts = [
        "[1][1][0]\n[0][1][1]\n[0][0][1]\n",
        "(1) (1) (0)\n(0) (1) (1)\n(0) (0) (1)\n",
        "| 1 | 1 | 0 |\n| 0 | 1 | 1 |\n| 0 | 0 | 1 |\n",
        "1|1|0\n0|1|1\n0|0|1\n",
        "|110|\n|011|\n|001|\n",
        "| a | b | c |\n|---|---|---|\n| 1 | 1 | 0 |\n| 0 | 1 | 1 |\n| 0 | 0 | 1 |\n",
        "| a | b | c |\n|-|-|-|\n| 1 | 1 | 0 |\n| 0 | 1 | 1 |\n| 0 | 0 | 1 |\n",
        "|   |   |   |\n|:-:|:-:|:-:|\n| + | + | - |\n| - | + | + |\n| - | - | + |\n",
        "| 1 | 1 | 0 |\n| --- | --- | --- |\n| 0 | 1 | 1 |\n| 0 | 0 | 1 |\n",
        "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   1 |   1 |   0 |\n|  1 |   0 |   1 |   1 |\n|  2 |   0 |   0 |   1 |\n",
        "+---+---+---+\n| 1 | 1 | 0 |\n+---+---+---+\n| 0 | 1 | 1 |\n+---+---+---+\n| 0 | 0 | 1 |\n+---+---+---+\n",
        "┌───┬───┬───┐\n│ 1 │ 1 │ 0 │\n├───┼───┼───┤\n│ 0 │ 1 │ 1 │\n├───┼───┼───┤\n│ 0 │ 0 │ 1 │\n└───┴───┴───┘\n",
        " a | b | c\n---+---+---\n 1 | 1 | 0\n 0 | 1 | 1\n 0 | 0 | 1\n",
        "V1,V2,V3\n1,1,0\n0,1,1\n0,0,1\n",
        "left;middle;right\n1;1;0\n0;1;1\n0;0;1\n",
        "0,1,2\n1,1,0\n0,1,1\n0,0,1\n",
        ",0,1,2\n0,1,1,0\n1,0,1,1\n2,0,0,1\n",
        ",0,1,2\r\r\n0,1,1,0\r\r\n1,0,1,1\r\r\n2,0,0,1\r\r\n",
        ",a,b,c\n2,True,True,False\n0,False,True,True\n1,False,False,True\n",
        "0,1,1,0\n1,0,1,1\n2,0,0,1\n",
        "top,1,1,0\nmiddle,0,1,1\nbottom,0,0,1\n",
        "id,A,B,C\n1,1,1,0\n2,0,1,1\n3,0,0,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,1,1\n\"3\",0,0,1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 1 0\n\"2\" 0 1 1\n\"3\" 0 0 1\n",
        "   0  1  2\n0  1  1  0\n1  0  1  1\n2  0  0  1\n",
        "Level 1\n\t1\t2\t3\nA\t1\t1\t0\nB\t0\t1\t1\nC\t0\t0\t1\n",
        ",My board,,\n1,1,0,\n0,1,1,\n0,0,1,\n",
        "array([[1, 1, 0],\n       [0, 1, 1],\n       [0, 0, 1]],\n      shape=(3, 3), dtype=uint8)\n",
        "GF([[1, 1, 0],\n    [0, 1, 1],\n    [0, 0, 1]],\n   order=2)\n",
        "first\n110\n011\n001\nend\n",
        "3 3\n110\n011\n001\n0 0\n",
        "3\n110\n011\n001\n\n0\n",
        "Easy\n****\n110\n011\n001\n",
        "|---|---|---|\n| 1 | 1 | 0 |\n| 0 | 1 | 1 |\n| 0 | 0 | 1 |\n",
        "\"V1\" \"V2\" \"V3\"\n1 1 0\n0 1 1\n0 0 1\n",
        "   left  mid  right\n0     1    1      0\n1     0    1      1\n2     0    0      1\n",
        "1st\n110\n011\n001\n",
        "第1关\n110\n011\n001\n",
        "12:30,easy\n110\n011\n001\n",
        "Daily 10/11\n110\n011\n001\n",
        "Easy\n----\n110\n011\n001\n",
        "Level one\n---------\n++-\n-++\n--+\n",
    ];
    for text in texts {
        assert_eq!(read(text.as_bytes(), ""), BOARD, "{text:?}");
        assert_eq!(read(Trickle(text.as_bytes()), "size=3"), BOARD, "{text:?}");
        if !text.contains("\r\r") {
            assert_eq!(read(text.as_bytes(), "batch"), BOARD, "{text:?}");
        }
    }
    for text in [
        ",A,B,C\n0,1,0,1\n1,0,1,0\n",
        "id,A,B,C\n0,1,0,1\n1,0,1,0\n",
        "Hello, world\n1,0,1\n0,1,0\n",
        "  My board\n1 0 1\n0 1 0\n",
        "left,mid,right\n0,1,0,1\n1,0,1,0\n",
    ] {
        assert_eq!(read(text.as_bytes(), ""), "+-+/-+-", "{text:?}");
    }
    for text in ["   A  B\n0  1  0\n1  0  0\n", ",1,2\n1,1,0\n2,0,0\n", ",0,1\n0,1,0\n1,0,0\n"] {
        assert_eq!(read(text.as_bytes(), ""), "+-/--", "{text:?}");
    }
    for link in
        ["https://example.org/js/flip.html#3x3:d074191345d1644c17058%2Cf48", "3:d074191345d1644c17058,f48"]
    {
        assert_eq!(read(link.as_bytes(), ""), "+++/+-+/--+");
    }
    assert_eq!(read(&b"R\xe9sultat\n\xd1\xf9\xc0\xfd\n-+\n++\n"[..], ""), "-+/++");
}

#[test]
fn flat_lists_single_columns_and_blank_cells() {
    let cases = [
        ("[1, 1, 0, 0, 1, 1, 0, 0, 1]", "size=3", BOARD),
        ("1 1 0 0 1 1 0 0 1", "size=3", BOARD),
        ("1\n1\n0\n0\n1\n1\n0\n0\n1\n", "size=3", BOARD),
        ("[1,0,0,1]\n[0,1,1,1]\n[0,1,1,0]\n", "batch size=2", "+-/-+ -+/++ -+/+-"),
        ("b\n1\n0\n1\n", "", "+/-/+"),
        ("x\n1\n0\n1\n", "", "+/-/+"),
        (",lit\n0,1\n1,0\n2,1\n", "", "+/-/+"),
        (",0\n0,1\n1,0\n2,1\n", "", "+/-/+"),
        ("| b |\n|---|\n| 1 |\n| 0 |\n", "", "+/-"),
        ("\t\t\n\tx\t\n\t\t\n", "on=x", "---/-+-/---"),
        ("+_+\n_+_\n", "", "+_+/_+_"),
        ("| +-- |\n| --- |\n| --+ |\n", "", "+--/---/--+"),
        ("Level 1\n- - - -\n+ -\n- +\n", "", "+-/-+"),
        ("Case 99\n101\nCase 100\n011\n", "batch", "+-+ -++"),
        ("Case 1\n---\nCase 2\n+--\n", "batch", "--- +--"),
    ];
    for (text, options, wanted) in cases {
        assert_eq!(read(text.as_bytes(), options), wanted, "{text:?} with {options:?}");
    }
}

#[test]
fn augmented_rows_and_alist() {
    let matrix = |text: &str| Reader::new(text.as_bytes()).matrix().map(|matrix| matrix.to_string());
    for text in ["1 1 | 0\n0 1 | 1\n", "11 0\n01 1\n", "11|0\n01|1\n", "[1, 1 | 0]\n[0, 1 | 1]\n"] {
        assert_eq!(matrix(text).unwrap(), "110\n011\n", "{text:?}");
        let (a, b) = Reader::new(text.as_bytes()).system().unwrap();
        assert_eq!([a, b].map(|side| side.to_string()), ["11\n01\n", "0\n1\n"]);
    }
    assert!(Reader::new("110\n011\n".as_bytes()).system().is_err());
    let columns = "3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n";
    for text in [columns.into(), format!("{columns}1 2\n2 3\n"), columns.replace(" 0\n", " \r\n")] {
        assert_eq!(matrix(&text).unwrap(), "110\n011\n", "{text:?}");
    }
    for (text, wanted) in [
        ("1 | 1 0\n0 1 | 1\n", "divided in another place"),
        ("10 01\n", "one row or several"),
        ("1,10\n0,11\n", "groups"),
        (&format!("{columns}1 3\n2 3\n"), "different matrices"),
        (&columns.replace("2 0", "3 0"), "from 1 to 2"),
        (&columns[..columns.len() - 4], "ends before"),
    ] {
        assert!(matrix(text).unwrap_err().to_string().contains(wanted), "{text:?}");
    }
}

#[test]
fn batches_split_where_they_should() {
    let counted = |count: usize, board: &str| format!("{count}\n{}", board.repeat(count));
    let cases = [
        ("110/011/001\n110/011/001\n", "batch", 2),
        ("110/011/001,\n110/011/001,\n", "batch", 2),
        (&counted(100, "\"110\"\n\"011\"\n\"001\"\n"), "batch size=3", 100),
        ("[1 1 0; 0 1 1; 0 0 1]\n[1 1 0; 0 1 1; 0 0 1]\n", "batch", 2),
        ("[\"110/011/001\", \"110/011/001\"]", "batch", 2),
        (",0,1,2\n0,1,1,0\n1,0,1,1\n2,0,0,1\n\n1,1,0\n0,1,1\n0,0,1\n", "batch", 2),
        ("3 3\n110\n011\n001\n3 3\n110\n011\n001\n0 0\n", "batch", 2),
        (&counted(100, "110\n011\n001\n"), "batch size=3", 100),
        (&counted(200, "110\n011\n001\n"), "batch size=3", 200),
        (&counted(101, "110\n011\n001\n\n"), "batch", 101),
        (&counted(100, "110/011/001\n"), "batch", 100),
        (&format!("[{}]", "[[1,1,0],[0,1,1],[0,0,1]], ".repeat(2000)), "batch", 2000),
        (&counted(10, "Case:\n110\n011\n001\n"), "batch", 10),
        (&counted(100, "1,1,0\n0,1,1\n0,0,1\n\n"), "batch", 100),
        (&counted(111, "[[1,1,0],[0,1,1],[0,0,1]]\n"), "batch size=3", 111),
        // Its first row could be a count of 110, but is not.
        (&"110\n011\n001\n".repeat(110), "batch size=3", 110),
        (&"110\n011\n001\n".repeat(200), "batch size=3", 200),
    ];
    for (text, options, boards) in cases {
        assert_eq!(read(text.as_bytes(), options), vec![BOARD; boards].join(" "), "{:?}", &text[..20]);
    }
}

#[test]
fn a_damaged_row_does_not_hide_a_count_that_could_be_a_row() {
    for damaged in ["0q", "011"] {
        let text = format!("10\n{}00\n{damaged}\n", "00\n01\n".repeat(9));
        assert!(read(text.as_bytes(), "batch size=2").starts_with("error: line 21"));
    }
}

#[test]
fn an_empty_line_is_a_gap_however_it_ends_and_arrives() {
    for ending in ["\n", "\r", "\r\n"] {
        let text = "xx\n\n x\n".replace('\n', ending);
        assert_eq!(read(text.as_bytes(), "on=x size=2"), "++/-+", "{text:?}");
    }
    let mixed = "10\r\n\n".to_owned() + &"1\r\n\n".repeat(10);
    assert_eq!(read(Trickle(b"1 0\r\n\n0 1\r\n\n"), "batch"), "+- -+");
    assert_eq!(read(Trickle(mixed.as_bytes()), "batch size=1"), ["+"; 10].join(" "));
}

#[test]
fn a_long_line_is_still_one_board_and_its_faults_keep_their_place() {
    let line = ["0110"; 9000].join("/");
    assert_eq!(
        read(format!("{line}\n{line}").as_bytes(), "batch").split(' ').map(str::len).collect::<Vec<_>>(),
        [line.len(); 2]
    );
    assert!(
        read(format!("Title\n{line}/01q0").as_bytes(), "").starts_with("error: line 2, column 45003: 'q'")
    );
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    let many_titles = format!("{}10\n01\n", "A line of prose\n".repeat(101));
    let short_batch = format!("100\n{}", "110\n011\n001\n".repeat(99));
    let long_batch = format!("10\n{}", "10\n01\n".repeat(11));
    let cases: &[(&[u8], &str, &str)] = &[
        (long_batch.as_bytes(), "batch size=2", "a count of 10 boards, but the input has 11"),
        (b"A,B,C\n1,0,\n0,1,\n", "", "line 1, column 1: the last column has a name but no cell"),
        (b"0l1,\n101,\n110,\n", "", "line 1, column 2"),
        (b"Easy: 101/011/110\n10/01\n", "batch", "line 1"),
        (b"board = 0l10\n0110\n", "", "line 1"),
        (b"0l10 first row\n0110\n", "", "line 1"),
        (b"Row 1: 011\n0110\n", "", "line 1"),
        (b"board = 10 (row 1)\n01\n", "", "line 1"),
        (b"Easy\n####\n.#..\n....\n....\n.#..\n", "", "underline"),
        (b"Easy\n----\n-+--\n----\n----\n-+--\n", "batch size=4", "underline"),
        (b"#NOM ?\n----\n-+--\n", "", "line 1"),
        (b"#N/D\n-----\n-+---\n", "", "line 1"),
        (b"??\n.#....\n", "", "line 1"),
        (b"\x85\n.#.\n", "", "as UTF-8"),
        ("â€“+â€“â€“\n-+--\n".as_bytes(), "", "line 1"),
        (b"id,a,b\n1,1,0\n2,0,1\n10\n", "", "line 4"),
        (b"01-Oct\n011\n001\n", "", "line 1"),
        (b"Jan-10\n+--\n--+\n", "", "line 1"),
        (b"Ture Flase True\nTrue True False\n", "", "line 1"),
        (b"++-nan\n++++\n", "", "line 1"),
        (b"top,q,0\nmid,1,0\nlow,0,1\n", "", "line 1"),
        (b"Level 1\n- - - -\n- + - -\n- - - -\n", "", "underline"),
        (b"\t\t\n\t1\t\n\t\t\n", "", "an empty field"),
        (b"1\t1\t\n1\t1\t\n", "", "an empty field"),
        (b"1001\n0110\n0110\n0001\n", "batch size=2", "should be 2x2"),
        (b"#NAME?\n----\n-+--\n", "", "line 1, column 2"),
        (b"#N/A,#REF!\n1,0,1\n", "", "line 1"),
        (b"Err:510\n----\n-+--\n", "", "line 1"),
        (b"1.01E+11\n100100100100\n", "", "line 1"),
        (b"OlOI\n0100\n0000\n", "", "line 1, column 1: 'O'"),
        (b"OlO\n0100\n0000\n", "", "line 1, column 1: 'O'"),
        (b"yes,no,yes\n0,1,0\n", "", "line 1"),
        ("\u{2026}\u{2026}\n.#....\n".as_bytes(), "", "line 1"),
        ("⬛⬜⬛\n.#....\n".as_bytes(), "", "line 1"),
        (b"board = 10\n01\n11\n", "", "line 1"),
        (
            b"Easy\n----\n-+--\n----\n----\n-+--\n",
            "",
            "line 2, column 1: this line may be a row or the underline",
        ),
        (b"Level 1\n----\n-+--\n----\n----\n-+--\n", "", "underline"),
        (b"| a | b |\n| - | - |\n| + | - |\n", "", "underline"),
        (b"0,1\nTrue,False\nFalse,False\n", "", "a row or a table's heading"),
        (b"0,1,2\n1,1,0\n0,1,1\n", "", "a board with a typo"),
        (b"| 1 | q | 0 |\n|---|---|---|\n| 0 | 1 | 1 |\n", "", "line 1, column 7: 'q'"),
        (b",A,B\n0,1,0\n1,1\n", "", "line 3 has 1 cell"),
        (b"V1,V2,V3\nq,1,0\n0,1,1\n", "", "line 2, column 1: 'q'"),
        (b"x = vstack([1,0],[0,1])", "", "only named arguments"),
        (b"[[1, 0],\n ...,\n [0, 1]]", "", "not printed"),
        (b"1 0 1\n0 1 1\n0 0\n", "", "line 3 has 2 cells"),
        (b"10/01\n11/00\n", "", "read it as a batch"),
        (short_batch.as_bytes(), "batch size=3", "a count of 100 boards, but the input has 99"),
        (b"2\n010\n111\n010\n110\n100\n000\n", "batch", "state the size 3x3 if it counts boards"),
        (b"3 2\n101\n010\n", "", "rows first"),
        (many_titles.as_bytes(), "", "limit of 100 lines of title"),
        (b"P2 3 2 255\n1 0 1\n0 1 1\n", "", "greyscale"),
        (b"P2\r\n1 1\r\n1\r\n0\r\n", "", "greyscale"),
        (b"\x1f\x8b\x08\0", "", "gzip"),
        (b"PK\x03\x04\x14\0", "", "xlsx"),
        (b"\x93NUMPY\x01\0", "", ".npy"),
        (b"\x96+\n++\n", "", "line 1, column 1: this is not UTF-8 text; save the file as UTF-8"),
        (b"\x85\x85\n.#....\n", "", "as UTF-8"),
        (b"b\xe9\nbb\n", "on=b", "as UTF-8"),
        (b"+\0-\0\n\0", "", "as UTF-8"),
    ];
    for (bytes, options, wanted) in cases {
        let found = read(*bytes, options);
        assert!(
            found.starts_with("error: ") && found.contains(wanted),
            "{:?}: {found}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn naming_a_symbol_is_advised_only_for_two_states() {
    let remedies = |text: &str| Reader::new(text.as_bytes()).board().unwrap_err().remedies().len();
    assert_eq!(["012\n120\n201", "11\n00\n12", "rgb\ngbr", "rr\nrg\ngb", "0 1\n2 3"].map(remedies), [0; 5]);
    assert_eq!(["Title\nbw\nwb", "1 2 1\n2 2 1", "xo\nox"].map(remedies), [1; 3]);
}

/// What stands before, between and after the cells of a row, and before, between and after the rows.
const LAYOUTS: &[[&str; 6]] = &[
    ["", "", "", "", "\n", ""],
    [" ", "", " ", "", "\r\n", "\r\n"],
    ["", " ", "", "", "\r", "\r"],
    ["", ", ", "", "", "\n\n", ""],
    ["\"", "\";\"", "\"", "", "\r\n", ""],
    ["| ", " | ", " |", "", "\n", "\n"],
    ["[", ",", "]", "[", ",\n ", "]"],
    ["[", ", ", "]", "[", ", ", "]\n"],
    ["  [\n    ", ",\n    ", "\n  ]", "[\n", ",\n", "\n]"],
    ["", " ", "", "[", "; ", "]"],
    ["", "", "", "", "/", "\n"],
    ["'", "", "'", "rows = [", ", ", "]"],
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn surroundings_in_any_mix_change_no_board(
        [before, between, after, top, joint, bottom] in select(LAYOUTS),
        words in select(vec![["0", "1"], ["-", "+"]]),
        (rows, columns, boards) in (2..5usize, 3..6usize, select(vec![1, 2, 10, 101])),
        title in select(vec!["", "Round {}\n", "# board {}\n\n", "Round {}\n==========\n"]),
        (seed, has_count, has_header, is_sized) in any::<(u64, bool, bool, bool)>(),
    ) {
        // Blank lines within a board end it, and a count that could be a row needs a sign.
        prop_assume!(joint != "\n\n" && (is_sized || !has_count || boards < 100));
        let (mut text, mut wanted) = (if has_count { format!("{boards}\n") } else { String::new() }, Vec::new());
        for index in 0..boards {
            let is_on = |row: usize, column: usize| row == column || (seed ^ (index * 99 + row * 9 + column) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 1;
            let row = |row| format!("{before}{}{after}", (0..columns).map(|column| words[usize::from(is_on(row, column))]).collect::<Vec<_>>().join(between));
            text += &title.replace("{}", &(index + 1).to_string());
            text += &if has_header { format!("{rows} {columns}\n") } else { String::new() };
            text += &format!("{top}{}{bottom}\n\n", (0..rows).map(row).collect::<Vec<_>>().join(joint));
            wanted.push(Board::from_fn(size(rows, columns), |cell| is_on(cell.row, cell.column)).to_string().trim().replace('\n', "/"));
        }
        let options = if is_sized { format!("batch size={rows}x{columns}") } else { "batch".into() };
        prop_assert_eq!(read(text.as_bytes(), &options), wanted.join(" "));
    }

    /// Wide and tall enough for every part of the fast path, which must also notice any damage.
    #[test]
    fn the_fast_path_reads_what_the_parser_would(
        [before, between, after, top, joint, bottom] in select(LAYOUTS),
        words in select(vec![["0", "1"], ["\u{2212}", "+"], ["0.0e+00", "1.0e+00"], ["False", "True"]]),
        (rows, columns) in (3..40usize, select(vec![3, 7, 63, 64, 65, 200, 900])),
        (seed, sparse, damage) in (any::<u64>(), any::<bool>(), any::<prop::sample::Index>()),
    ) {
        let between = if between.is_empty() && words[1].len() > 1 { " " } else { between };
        let draw = |row: usize, column: usize| (seed ^ (row * 1000 + column) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        let board = Board::from_fn(size(rows, columns), |cell| cell.column > 0 && draw(cell.row, cell.column) < if sparse { 2 } else { 128 });
        let spell = |typo: Option<usize>| {
            let word = |row, column| match typo == Some(row * columns + column) {
                true => "q",
                false => words[usize::from(board.get(crossflip::Cell { row, column }) == Some(true))],
            };
            let row = |row| format!("{before}{}{after}", (0..columns).map(|column| word(row, column)).collect::<Vec<_>>().join(between));
            format!("{top}{}{bottom}", (0..rows).map(row).collect::<Vec<_>>().join(joint))
        };
        let (text, wanted) = (spell(None), board.to_string().trim().replace('\n', "/"));
        prop_assert_eq!(&read(text.as_bytes(), ""), &wanted);
        prop_assert_eq!(&read(Trickle(text.as_bytes()), ""), &wanted);
        let damaged = spell(Some(damage.index(rows * columns)));
        let line = 1 + damaged[..damaged.find('q').unwrap()].replace("\r\n", "\n").matches(['\n', '\r']).count();
        let found = read(damaged.as_bytes(), "");
        prop_assert!(found.starts_with(&format!("error: line {line},")), "{}", found);
    }
}
