//! Boards and wirings as people save them: the same board, or an error that names the cause.

use std::io::{self, Read};

use crossflip::{Error, Puzzle, Reader, Rule, report};

use crate::model::{SAMPLE, puzzle};

/// The boards of an input, with rows joined by `/`, then any error. Options are `batch`, `size=` and `on=`.
pub fn read(input: impl Read, options: &str) -> String {
    let mut reader = Reader::new(input);
    for option in options.split(' ') {
        reader = match option.split_once('=') {
            Some(("size", size)) => reader.size(size.parse().unwrap()),
            Some(("on", symbols)) => reader.on(symbols).unwrap(),
            _ => reader,
        };
    }
    let entries: Vec<_> =
        if options.contains("batch") { reader.boards().collect() } else { vec![reader.board()] };
    let describe = |entry: Result<crossflip::Entry, Error>| {
        entry.map_or_else(
            |error| format!("error: {error}"),
            |entry| entry.board.to_string().trim().replace('\n', "/"),
        )
    };
    entries.into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

/// Gives a byte at a time, as a slow pipe may.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn every_spelling_of_the_sample() {
    let digits = SAMPLE.replace('+', "1").replace('-', "0");
    let joined = |separator: &str, ending: &str| -> String {
        digits
            .lines()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(separator) + ending)
            .collect()
    };
    let mut texts = vec![
        SAMPLE.trim().into(),
        SAMPLE.replace('-', "\u{2212}"),
        SAMPLE.replace('-', "\u{2013}").replace('+', "\u{ff0b}"),
        digits.replace('1', "１").replace('0', "０"),
        format!("{SAMPLE}\x1a"),
        format!("```\n{SAMPLE}```\n"),
        "[[0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0]]".into(),
        "[[0. 1. 0. 0.]\n [0. 0.\n  0. 0.]\n [0. 0. 0. 0.]\n [0. 1. 0. 0.]]".into(),
        "array([[0, 1, 0, 0],\n       [0, 0, 0, 0],\n       [0, 0, 0, 0],\n       [0, 1, 0, 0]], dtype=uint8)".into(),
        "board = [\n  \"-+--\",\n  \"----\",\n  '----',\n  '-+--',\n]".into(),
        "[0 1 0 0; 0 0 0 0; 0 0 0 0; 0 1 0 0]".into(),
        "{{0,1,0,0},{0,0,0,0},{0,0,0,0},{0,1,0,0}};".into(),
        serde_json::to_string_pretty(&[[0, 1, 0, 0], [0; 4], [0; 4], [0, 1, 0, 0]]).unwrap(),
        serde_json::to_string(&[[false, true, false, false], [false; 4], [false; 4], [false, true, false, false]]).unwrap(),
        joined(" ", "\n").replace('0', "0.000e+00").replace('1', "1.000e+00"),
        format!("\"{}", joined("\",\"", "\"\n\"")).trim_end_matches('"').into(),
        format!("Level 10,,,\n,,,\n{},,,\n", joined(",", "\n")),
        joined(",", "\n").replace('0', "0E+00").replace('1', "1E+00"),
        format!("sep=;\n{}", joined(";", ";;\n")),
        format!("P1\n# made by hand\n4 4\n{}", joined(" ", "\n")),
        "4x4:f888f444f222f1118f884f442f221f1188f844f422f211f1888f444f222f111f,4004".into(),
    ];
    texts.extend(
        ["\r\n", "\r", "\n\n", "\r\r\n", " \t\u{a0}\n", "\n  ", "\u{2028}", "\u{85}"]
            .map(|ending| SAMPLE.replace('\n', ending)),
    );
    texts.extend(["#", "x", "X", "*"].map(|on| SAMPLE.replace('+', on).replace('-', ".")));
    texts.extend([" ", "\t", ",", ", ", ";", "   "].map(|separator| joined(separator, "\n")));
    for above in [
        "4",
        "4 4",
        "4,4",
        "4x4",
        "Sample Input",
        "Case #1:",
        "test",
        "Day 1",
        "样例输入",
        "Puzzle (easy)\n\n4",
        "--- Level one ---",
    ] {
        texts.extend([format!("{above}\n{SAMPLE}"), format!("{above}\n{digits}")]);
    }
    for text in texts {
        let wide = |bytes: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        for bytes in [
            text.clone().into_bytes(),
            format!("\u{feff}{text}").into(),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
        ] {
            assert_eq!(read(&bytes[..], ""), "-+--/----/----/-+--", "{text:?}");
            assert_eq!(read(Trickle(&bytes), "batch size=4"), "-+--/----/----/-+--", "{text:?}");
        }
    }
    assert_eq!(read(&b"P4\n4 4\n\x40\x00\x0f\x40"[..], ""), "-+--/----/----/-+--");
    assert_eq!(read(&b"P4\n4 4# no space\n\x40\x00\x0f\x40"[..], ""), "-+--/----/----/-+--");
    assert_eq!(read(&b"P4\n4 4 # a space\n\x40\x00\x0f\x40"[..], ""), "-+--/----/----/-+--");
    assert_eq!(read(&b"P4\n4 2\n#\n"[..], ""), "--+-/----");
}

#[test]
fn headers_options_and_batches() {
    let ten = format!("10\n{}", "1000000000\n".repeat(10));
    let cases = [
        ("10\n01", "", "+-/-+"),
        ("1 1\n0 1", "", "++/-+"),
        ("1 1\n0", "", "-"),
        ("1\n+", "", "+"),
        ("1\n0\n1", "", "+/-/+"),
        ("1\n0", "size=1", "-"),
        ("1\n0", "size=2x1", "+/-"),
        (&ten, "", &["+---------"; 10].join("/")),
        ("+_-\n_++", "", "+_-/_++"),
        ("X_X\n_X_", "size=2x3", "+_+/_+_"),
        ("X_X\n_X_", "on=X", "+-+/-+-"),
        ("b_w", "on=b", "+_-"),
        ("Title\n2\nbw\nBw", "on=bB", "+-/+-"),
        ("1,,1\n,,\n,1,", "on=1", "+-+/---/-+-"),
        ("X X\n X\n", "on=X size=2x3", "+-+/-+-"),
        ("X X\nX X\n", "size=2", "++/++"),
        ("1 1\n1 1\n", "", "++/++"),
        (r#"["1 0 1", "0,1,0"]"#, "", "+-+/-+-"),
        (r#"[["True","False"],["0.0","1"]]"#, "batch", "+-/-+"),
        ("int a[2][2] = {{1,0},\n{0,1}};", "", "+-/-+"),
        ("Out[3]: array([[1, 0],\n [0, 1]])", "", "+-/-+"),
        ("grid = [[1,0],  # top\n[0,1]]", "", "+-/-+"),
        ("\t1\t0\n\t0\t1\n", "", "+-/-+"),
        ("2 2\nbb\nbw\n", "on=b", "++/+-"),
        ("3x3\nxxx\nxxx\nxxx\n", "on=x", "+++/+++/+++"),
        ("2 2\n1 2\n", "on=1", "--/+-"),
        (&format!("10\n\n{}", "10\n01\n\n".repeat(10)), "batch", &["+-/-+"; 10].join(" ")),
        ("111/111", "", "+++/+++"),
        ("-+ +-", "size=2", "-+/+-"),
        ("+-\n--\n\n\n1\n0\n0\n", "batch", "+-/-- +/-/-"),
        ("2\n+-\n--\n\n++\n--\n", "batch", "+-/-- ++/--"),
        ("2\n1 3\n+--\n2\n10\n01\n", "batch", "+-- +-/-+"),
        ("3\n+-\n--\n++\n--\n-+\n-+", "batch size=2", "+-/-- ++/-- -+/-+"),
        ("1\n100\n010\n", "batch", "+--/-+-"),
        ("Case 1:\n+--\nCase 2:\n-+-\n", "batch", "+-- -+-"),
        ("[[[1,0],[0,0]],[[0,1],[1,1]]]", "batch", "+-/-- -+/++"),
        ("P1 2 1 10\nP1 1 2 0 1\n", "batch", "+- -/+"),
        ("# A\n1 0\n0 1\n# end\n# of file\n", "", "+-/-+"),
        ("# my board\n# \n# saved today\n# \n1.0 -0.0\n", "", "+-"),
        ("One column\n#\n.\n", "", "+/-"),
        ("# first\n10\n# second\n01\n\n# end\n", "batch", "+- -+"),
        ("2\n1x1:8,8\n1x1:8,0\n", "batch", "+ -"),
    ];
    for (text, options, wanted) in cases {
        assert_eq!(read(text.as_bytes(), options), wanted, "{text:?} with {options:?}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let two_boards = format!("{SAMPLE}\n{SAMPLE}");
    let cases = [
        ("", "", "line 1, column 1: the input is empty"),
        ("-+--\n----\n---\n", "", "line 3, column 1: line 3 has 3 cells"),
        ("-+-q\n----\n", "", "line 1, column 4: 'q'"),
        ("oooo\n-+--\n", "", "line 1, column 1: 'o'"),
        ("O1O\n0100\n", "", "line 1, column 1: 'O'"),
        ("-+-- first row\n----\n", "", "line 1, column 6: 'f'"),
        ("Infinity,1,0,0\n0,0,1,0\n", "", "line 1, column 1: 'I'"),
        ("#DIV/0! 1 0\n0 0 1\n", "", "line 1, column 2: 'D'"),
        (r##"["# #", " # "]"##, "", "spaces may stand for off"),
        ("2 3 5\n0 1 0\n1 0 1\n", "", "line 1, column 1: '2'"),
        ("nan,nan,nan\n0,1,0\n", "", "line 1, column 1: 'n'"),
        ("-+- first row\n----\n", "", "line 1, column 5: 'f'"),
        ("Row 1: 10\n01\n", "", "line 1, column 1: 'R'"),
        ("Test\n----\n\n-+--\n----\n", "", "underline"),
        ("1\t0\t\n\t0\t1\n", "", "an empty field"),
        ("Case 1\n101\nCase 2\n101\n", "", "read it as a batch"),
        ("# first\n101\n# second\n# board\n101\n", "", "read it as a batch"),
        ("# 1\n1 0\n", "", "line 1, column 3"),
        ("true false true\n# true false\n", "", "line 2"),
        ("#\n.\n# last row\n", "", "line 3"),
        (&format!("10\n{}", "# more\n".repeat(101)), "", "line 102, column 1: over the limit"),
        ("Title\n#\n1\n0\n1\n", "", "line 3"),
        ("1.0 -1.0\n", "", "line 1, column 5"),
        (
            &format!("10\n{}", "10\n01\n11\n\n".repeat(10)),
            "batch",
            "error: line 1, column 1: this line was read as a row",
        ),
        ("0120\n0000\n", "", "line 1, column 3: '2'"),
        ("1020\n0000\n", "", "line 1, column 3: '2'"),
        ("1020\n0000\n", "batch", "line 1, column 1: this line reads as a count"),
        ("-+--\nhello\n----\n", "batch", "line 2, column 1: 'h'"),
        ("10110\n10210\n00000\n", "batch", "line 2, column 3: '2'"),
        ("+-\n10\n", "", "line 2, column 2: '0' and '+' are from different alphabets"),
        ("#.\nx.\n", "", "line 2, column 1: 'x' and '#'"),
        (
            "Title\nwb\nww\n",
            "",
            "line 2, column 1: 'w' is not a cell: crossflip handles two states; write + and -, 1 and 0, or # and .",
        ),
        ("bw\nbq\n", "on=b", "line 2, column 2: 'q' and 'w' cannot both mean off"),
        ("3 2\n+-\n--\n", "", "size header 3x2, but the board is 2x2"),
        ("5\n+-\n--\n", "batch", "size header 5x5, but the board is 2x2"),
        (
            "3\n+-\n--\n\n++\n--\n",
            "batch",
            "++/-- error: line 1, column 1: this line reads as a count of 3 boards",
        ),
        ("+-\n--\n", "size=3", "is 2x2, but it should be 3x3"),
        ("+-\n--\n++\n", "batch size=2", "+-/-- error: line 3"),
        (&two_boards, "", "read it as a batch"),
        ("[[[1,0],[0,0]],[[0,1],[1,1]]]", "", "read it as a batch"),
        ("1\n0\n", "", "state the size"),
        ("X_X\n_X_\n", "", "line 1, column 2: with no symbol for off, '_'"),
        ("1,,1\n0,1,1\n", "", "line 1, column 3: an empty field"),
        ("1,1,\n1,1,\n", "", "an empty field"),
        ("1,0,\n,1,0\n", "", "an empty field"),
        ("1,1\n,\n1,1\n", "", "line 2, column 1: an empty field"),
        ("X X\n X\nX X\n", "", "spaces may stand for off"),
        ("# #\n# #\n", "", "spaces may stand for off"),
        ("1,0;0,0\n0,0;1,0\n", "", "mixes separators, as decimal commas"),
        ("1 1 | 0\n0 1 | 1\n", "", "mixes separators, as an augmented matrix"),
        ("10\n0\u{901}\n", "", "'\u{901}'"),
        ("101/110/11", "", "row 3 has 2 cells, but the first has 3"),
        ("-+ +-", "", "state the size"),
        ("[[1,0],[0,1]", "", "closing ']'"),
        ("[[1,0],[],[0,1]]", "", "column 9: this list is empty"),
        ("[[[[[[[[[1]]]]]]]]]", "", "limit of 8"),
        ("10//01", "", "empty row"),
        ("+-\0\n", "", "binary"),
        ("P4\n999999999 999999999\n", "", "over the limit"),
        ("P4\n30000 30000\nab", "", "ends after 0 of its 30000 rows"),
        ("P1\n2 1\n1 0 1\n", "", "more data"),
        ("2x2:ffff,", "", "the grid of a 2x2 Flip game ID has 1 hex digit"),
        ("2x2:ffgf,1", "", "column 7: 'g'"),
        ("5x5c#1234", "", "Random Seed"),
    ];
    for (text, options, wanted) in cases {
        let found = read(text.as_bytes(), options);
        assert!(found.contains("error: ") && found.contains(wanted), "{text:?} with {options:?}: {found}");
        assert!(
            wanted.contains("error: ") || found.starts_with("error: "),
            "{text:?} gave a board first: {found}"
        );
    }
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'+', b'\n', b' ', 0] {
        assert!(read(io::repeat(byte), "").starts_with("error: "));
    }
}

#[test]
fn a_flip_id_keeps_an_asymmetric_rule() {
    let original = puzzle("+-+/--+", Rule::stencil(&"100/011/000".parse().unwrap()).unwrap());
    let id = report::flip_id(&original).unwrap();
    assert_eq!(id, "3x2:c182068d1,a4");
    let entry = Reader::new(id.as_bytes()).board().unwrap();
    let copy = Puzzle::new(entry.board, entry.rule.unwrap()).unwrap();
    assert_eq!(crossflip::solve(&copy).unwrap(), crossflip::solve(&original).unwrap());
}

#[test]
fn wirings() {
    let read = |text: &str| Reader::new(text.as_bytes()).wiring(&"+-_+".parse().unwrap());
    for text in
        ["\u{feff}# buttons\r\n\r\n A : 1, 2 # both\r\n4\r\n", "\"A: 1\";2;\n;;\n４;;\n", "A:\t2\t1\n4\x1a"]
    {
        assert_eq!(read(text).unwrap(), read("A: 1 2\n4\n").unwrap(), "{text:?}");
    }
    assert_eq!(read("A: none\nB: 1\nC:\n").unwrap().len(), 3);
    let latin =
        |bytes: &[u8]| Reader::new(bytes).wiring(&"+".parse().unwrap()).map_err(|error| error.to_string());
    assert!(latin(b"# R\xe9sultat\n1").is_ok() && latin(b"\xe9t\xe9: 1").unwrap_err().contains("as UTF-8"));
    let cases = [
        ("A: 1 1", "line 1, column 6: cell 1 is repeated"),
        ("1\n2 3", "line 2, column 3: cell 3 is the hole"),
        ("5", "no cell 5"),
        ("0", "numbered from 1"),
        ("A 1 2", "'A' is not a cell number"),
        ("A: 1\nA: 2", "the name 'A' is taken"),
        ("2: 1\n2", "the name '2' is taken"),
        ("2\n1: 1", "the name '1' is taken"),
        (": 1", "cannot be a button's name"),
        ("# nothing", "no buttons"),
        ("Buttons:\n1 2\n4", "line 1, column 1: 'Buttons' may be a title"),
        ("Buttons:\nA: 1 2", "'Buttons' may be a title"),
        ("Level 1:\nA: 1 2", "'Level 1' may be a title"),
        ("Buttons: 2\nA: 1 2\nB: 4", "'Buttons' may be a title"),
        ("2\nA: 1 2\nB: 4", "the count of the named buttons"),
        ("1\nLevers:\n2", "line 2, column 1: 'Levers' may be a title"),
    ];
    for (text, wanted) in cases {
        let found = read(text).unwrap_err().to_string();
        assert!(found.contains(wanted), "{text:?}: {found}");
    }
}

#[test]
fn a_bare_name_among_names_is_an_idle_button() {
    let wiring = |text: &str| Reader::new(text.as_bytes()).wiring(&"10/00".parse().unwrap()).unwrap();
    assert_eq!(wiring("A: 1 2\nidle:\nB: 3"), wiring("A: 1 2\nidle: none\nB: 3"));
}
