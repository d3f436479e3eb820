//! Hints for the slips that people make in TOML, whose parser speaks of mantissas and escapes.

use crate::Span;

/// What was probably meant, where the parser stopped at `span`.
pub(crate) fn hint_for(span: &Span) -> Option<&'static str> {
    let (before, after) = span.file().text.split_at(span.range().start);
    let before = before.rsplit('\n').next().unwrap_or(before);
    let after = after.lines().next().unwrap_or(after);
    let line = [before, after].concat();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_odd_space =
        |letter: char| letter == '\u{200b}' || (letter.is_whitespace() && !letter.is_ascii());
    let has_value_starting = |start| line.split('=').skip(1).any(|it| it.trim().starts_with(start));
    Some(if line.contains(['“', '”', '‘', '’']) {
        "quotes must be straight, as in \"text\""
    } else if line.contains(is_odd_space) {
        "this line has a no-break or other special space, as pasted text often does; type a plain one"
    } else if before.contains('\\') && before.matches('"').count() % 2 == 1 {
        "a backslash in double quotes starts an escape; write a path with `/`, or in single quotes"
    } else if before.trim_end().ends_with('=') && after.trim_start().starts_with('#') {
        "`#` starts a comment; put a colour in quotes, as in \"#ff8800\""
    } else if has_value_starting('(') {
        "a list of numbers stands in square brackets, as in [1, 2, 3]"
    } else if after.strip_prefix('.').is_some_and(|rest| rest.starts_with(is_digit))
        || before.strip_suffix('.').is_some_and(|rest| rest.ends_with(is_digit))
    {
        "a point needs a digit on each side, as in 0.5 and 1.0"
    } else if before.ends_with(is_digit)
        && after.strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit))
    {
        "a fraction has a point, as in 0.5, and a list has square brackets, as in [0, 5]"
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use crate::{Node, SourceFile};

    #[test]
    fn common_slips_get_a_way_to_mend_them() {
        let slips = [
            (r#"file = "C:\art\hero.png""#, "single quotes"),
            (r#"file = "C:\Users\hero.png""#, "single quotes"),
            ("color = #ff8800", "colour in quotes"),
            ("name = “torch”", "straight"),
            ("name =\u{a0}'torch'", "no-break"),
            ("at = { position = (1, 2, 3) }", "square brackets"),
            ("roughness = .5", "digit on each side"),
            ("roughness = 1.", "digit on each side"),
            ("roughness = 0,5", "has a point"),
        ];
        for (text, wanted) in slips {
            let file = SourceFile::new("a.toml", format!("first = 1\r\n{text}\r\n"));
            let report = Node::parse(&file).unwrap_err().to_string();
            assert!(report.contains(wanted) && report.contains("a.toml:2:"), "{report}");
        }
    }
}
