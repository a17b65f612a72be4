//! Users' text made safe inside a page or a document.

/// Text made safe for XML and HTML, in content or in a quoted attribute.
pub fn xml_escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            // XML has no way to write these.
            '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                escaped.push(char::REPLACEMENT_CHARACTER)
            }
            _ => escaped.push(symbol),
        }
    }
    escaped
}

/// Text made safe for LaTeX, using only the fonts that every installation has.
pub fn tex_escaped(text: &str) -> String {
    // The Latin letters that those fonts cannot build from a letter and an accent.
    const MISSING: &str = "Ð×Þð÷þĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
    const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
                         varsigma sigma tau upsilon varphi chi psi omega";
    let escaped = |symbol: char| match symbol {
        'α'..='ω' => {
            format!("$\\{}$", GREEK.split(' ').nth(symbol as usize - 'α' as usize).unwrap_or_default())
        }
        ' ' | '0'..='9' | 'A'..='Z' | 'a'..='z' | '(' | ')' | ',' | '.' => symbol.into(),
        // Of those fonts, only the typewriter has every ASCII sign in its ASCII place.
        _ if symbol.is_ascii_punctuation() => {
            format!("\\texttt{{\\symbol{{{}}}}}\\allowbreak{{}}", u32::from(symbol))
        }
        'À'..='ž' if !MISSING.contains(symbol) => symbol.into(),
        _ => format!("\\allowbreak{{\\scriptsize[U+{:04X}]}}\\allowbreak{{}}", u32::from(symbol)),
    };
    text.chars().map(escaped).collect()
}

/// The same for a picture, where code points must take no more room than their letters would.
pub fn tex_label(text: &str) -> String {
    match tex_escaped(text) {
        escaped if escaped.contains("[U+") => {
            format!("\\resizebox{{{}ex}}{{!}}{{{escaped}}}", 2 * text.chars().count())
        }
        escaped => escaped,
    }
}
