//! One line of an edge list, as its fields.
//!
//! networkx writes a node as Python prints it, so brackets hold a name such as `(0, 1)` together. It ends
//! each edge with a dictionary, which is dropped. If a line has a tab, comma, semicolon or bar between its
//! fields, only those part them, and a name may hold spaces.

pub(super) struct Fields<'a> {
    pub fields: Vec<&'a str>,
    /// Whether a dictionary followed them.
    pub has_data: bool,
}

pub(super) fn split(line: &str) -> Result<Fields<'_>, &'static str> {
    let (mut depth, mut is_quoted, mut end) = (0usize, false, line.len());
    let (mut spaces, mut marks) = (Vec::new(), Vec::new());
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.checked_sub(1).ok_or("a bracket is closed but was not opened")?,
            _ if depth > 0 => {}
            // A name may end in '#'.
            b'#' if !line[..at].ends_with([' ', '\t', ',', ';']) => {}
            b'#' | b'{' => {
                end = at;
                break;
            }
            b' ' => spaces.push(at),
            b'\t' | b',' | b';' | b'|' => marks.push(at),
            _ => {}
        }
    }
    if depth > 0 || is_quoted {
        return Err("a bracket or a quote is not closed");
    }
    let between = |cuts: &[usize]| -> Vec<&str> {
        let (starts, ends) =
            ([0].into_iter().chain(cuts.iter().map(|cut| cut + 1)), cuts.iter().chain([&end]));
        let fields = starts.zip(ends).map(|(start, &end)| line[start..end].trim_matches([' ', '"']));
        // `a -- b`, as Graphviz has it.
        fields.filter(|field| !matches!(*field, "" | "-" | "--")).collect()
    };
    if lacks_a_vertex(&line[..end], &marks) {
        return Err("a vertex's field is empty; fill it in, or remove the fields after it");
    }
    let mut fields = between(&marks);
    // Numbers are never one name, whatever parts them.
    let are_numbers = |field: &&str| {
        field.contains(' ') && field.split_whitespace().all(|word| word.parse::<f64>().is_ok())
    };
    if fields.len() < 2 && !line[..end].trim_end().ends_with(',') || fields.iter().any(are_numbers) {
        spaces.extend(marks);
        spaces.sort_unstable();
        fields = between(&spaces);
    }
    Ok(Fields { fields, has_data: line[end..].starts_with('{') })
}

/// Whether one of a table's first two fields is empty, so that a later one would be taken for a vertex.
fn lacks_a_vertex(row: &str, marks: &[usize]) -> bool {
    let cuts = marks.iter().copied().filter(|&at| row[at..].starts_with([',', ';'])).chain([row.len()]);
    let mut are_empty = cuts.scan(0, |start, cut| {
        Some(row[std::mem::replace(start, cut + 1)..cut].trim_matches([' ', '"']).is_empty())
    });
    are_empty.by_ref().take(2).any(|is_empty| is_empty) && are_empty.any(|is_empty| !is_empty)
}
