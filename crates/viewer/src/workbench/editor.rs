//! Opening a file at a line, in the user's editor.

use std::{env, path::Path, process::Command, thread};

use framewright_engine::{Diagnostic, display_path, is_on_disk};

const USUAL_EDITOR: &str = "code";

pub fn open(path: &Path, (line, column): (usize, usize)) -> Result<(), Diagnostic> {
    if !is_on_disk(path) {
        let error = Diagnostic::error(format!("`{}` is on no disk", display_path(path)));
        return Err(error.hint("`framewright new DIR --from PIPELINE` makes a copy to edit"));
    }
    let named = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| env::var(name).ok());
    let editor = named.into_iter().find(|it| !it.trim().is_empty()).unwrap_or(USUAL_EDITOR.into());
    let mut child = command(&editor, path, line, column).spawn().map_err(|why| {
        Diagnostic::error(format!("cannot start `{editor}`: {why}"))
            .hint("name your editor in VISUAL or EDITOR")
    })?;
    thread::spawn(move || child.wait());
    Ok(())
}

/// No shell is involved, and the path is absolute, so nothing in it is taken for a command or a flag.
fn command(editor: &str, path: &Path, line: usize, column: usize) -> Command {
    let is_one_path = Path::new(editor).is_file();
    let words: Vec<&str> =
        if is_one_path { vec![editor] } else { editor.split_whitespace().collect() };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]);
    let mut place = path.as_os_str().to_owned();
    place.push(format!(":{line}:{column}"));
    match Path::new(words[0]).file_stem().and_then(|it| it.to_str()).unwrap_or_default() {
        "code" | "code-insiders" | "codium" | "cursor" => command.arg("--goto").arg(place),
        "hx" | "helix" | "subl" | "zed" => command.arg(place),
        _ => command.arg(format!("+{line}")).arg(path),
    };
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_is_told_the_line_in_its_own_way() {
        let arguments = |editor| {
            let command = command(editor, Path::new("/a b/$(c).wgsl"), 3, 7);
            command.get_args().map(|it| it.to_str().unwrap()).collect::<Vec<_>>().join("|")
        };
        assert_eq!(
            arguments("/opt/code --reuse-window"),
            "--reuse-window|--goto|/a b/$(c).wgsl:3:7"
        );
        assert_eq!(arguments("hx"), "/a b/$(c).wgsl:3:7");
        assert_eq!(arguments("nvim"), "+3|/a b/$(c).wgsl");
    }
}
