//! Every parser on damaged input: a result or an error, never a panic, and nothing silently dropped.

use crossflip::{Board, Reader, Rule, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::model::{SAMPLE, SAMPLE_ANSWER, board, index, puzzle, seeded, size};

const SEEDS: &[&str] = &[
    SAMPLE,
    SAMPLE_ANSWER,
    "2\n2 2\n1,0\n0,_\n\nTitle\n#.\n.#\n",
    "x = array([[0., 1.],\n [1., 0.]], dtype=int)",
    "[[\"+-\",\"-+\"],[\"--\",\"++\"]]",
    "b b\n b\nb,,b\n",
    "Level 1\n-------\n| | a | b |\n|--|--|--|\n| 0 | 1 | 0 |\n| 1 | 0 | 1 |\nend\n",
    "10\n10\n01\n\nid,x,y\n1,1,0\n2,0,1\n0 0\n",
    "1 1 | 0\n01 1\n",
    "3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n1 2\n2 3\n",
    "3x2:c182068d1,a4\n",
    "P1\n# c\n2 2\n1 0 0 1\n",
    "P4\n9 2\nabcd",
    "A: 1 2 # c\n3, 4\n",
    "%%MatrixMarket matrix coordinate integer symmetric\n2 2 2\n1 1 1\n2 1 3\n",
    "%%MatrixMarket matrix array real general\n2 1\n1.0\n0\n",
];

fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let fragments = [
        "\n",
        "\r",
        " ",
        "\t",
        ",",
        ";",
        "/",
        "[",
        "]",
        "\"",
        "0",
        "1",
        "_",
        "x",
        ":",
        "é",
        "\u{2212}",
        "99999999999",
        "18446744073709551615",
    ];
    let insert = prop_oneof![
        select(fragments.to_vec()).prop_map(|text| text.as_bytes().to_vec()),
        vec(any::<u8>(), 0..3)
    ];
    (select(SEEDS), vec((any::<Index>(), 0..3usize, insert), 0..5)).prop_map(|(seed, edits)| {
        let mut bytes = seed.as_bytes().to_vec();
        for (place, removed, inserted) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn what_is_read_can_be_written_and_read_again(bytes in damaged(), options in 0..4) {
        let reader = || {
            let reader = if options & 1 == 0 { Reader::new(&bytes[..]) } else { Reader::new(&bytes[..]).size(size(2, 2)) };
            if options & 2 == 0 { reader } else { reader.on("b1").unwrap() }
        };
        for entry in reader().boards().chain([reader().board()]).flatten() {
            let text = entry.board.to_string();
            prop_assert_eq!(Reader::new(text.as_bytes()).size(entry.board.size()).board().unwrap().board, entry.board);
        }
        if let Some(matrix) = reader().matrix().ok().filter(|matrix| (1..1000).contains(&(matrix.rows() * matrix.columns()))) {
            prop_assert_eq!(Reader::new(matrix.to_string().as_bytes()).matrix().unwrap(), matrix);
        }
        let sample = puzzle(SAMPLE, Rule::row_column());
        if let Ok(wiring) = reader().wiring(sample.board()) {
            prop_assert!(crossflip::Puzzle::new(sample.board().clone(), Rule::wiring(wiring)).is_ok());
        }
        if let crossflip::Verdict::Accepted(_) = crossflip::check(&mut Solver::new(), &sample, &bytes[..], std::io::empty()) {
            prop_assert_eq!(bytes.iter().filter(|byte| byte.is_ascii_digit()).count(), 13);
        }
    }

    #[test]
    fn a_typo_is_never_taken_for_a_title(
        (rows, columns) in (2..5usize, 2..9usize),
        bits in any::<u32>(),
        symbols in select(vec![["+", "-"], ["1", "0"], ["#", "."]]),
        place in any::<Index>(),
        typo in select(b"qoOlI=!?27Z".to_vec()),
    ) {
        let clean = board(size(rows, columns), |cell| bits >> index(size(rows, columns), cell) & 1 == 1).to_string();
        let mut bytes = clean.replace('+', symbols[0]).replace('-', symbols[1]).into_bytes();
        let cell = place.index(rows * columns);
        bytes[cell + cell / columns] = typo;
        prop_assert!(str::from_utf8(&bytes).unwrap().parse::<Board>().is_err());
    }
}
