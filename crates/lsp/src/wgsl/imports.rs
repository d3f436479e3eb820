//! What an `#import` line names.

use std::ops::Range;

use framewright_shader::{Token, TokenKind};

pub struct Import {
    /// A module, or an item of one, in full.
    pub path: String,
    /// What the file calls it.
    pub name: String,
    /// Of the path's last part.
    pub range: Range<usize>,
    /// Of the part before that, wherever it is written.
    pub owner_range: Range<usize>,
}

/// `tokens` follow the word `import`.
pub fn imports(text: &str, tokens: &[Token]) -> Vec<Import> {
    let (mut found, mut prefixes) = (Vec::<Import>::new(), Vec::<Range<usize>>::new());
    for (index, token) in tokens.iter().enumerate() {
        let word = &text[token.range()];
        let follows_as = index > 0 && &text[tokens[index - 1].range()] == "as";
        match token.kind {
            TokenKind::Symbol('}') => _ = prefixes.pop(),
            TokenKind::Word if word.ends_with("::") => prefixes.push(token.range()),
            TokenKind::Word if follows_as => {
                found.last_mut().into_iter().for_each(|it| it.name = word.into())
            }
            TokenKind::Word if word != "as" => {
                let name = word.rsplit("::").next().unwrap_or(word);
                let range = token.end - name.len()..token.end;
                let outer = prefixes.last().cloned().filter(|_| name == word);
                let path = prefixes.iter().map(|it| &text[it.clone()]).chain([word]).collect();
                found.push(Import {
                    path,
                    name: name.into(),
                    owner_range: outer.unwrap_or(token.start..range.start),
                    range,
                });
            }
            _ => {}
        }
    }
    found
}
