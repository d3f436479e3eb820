//! What the keys do, and the help that says so.

use egui::{Key, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Hold,
    Step(i32),
    Restart,
    NextTool,
    ResetCamera,
    Magnify(i32),
    Fit,
    CycleTarget(i32),
    CyclePass(i32),
    NextLayout,
    ChooseVariant(usize),
    Pin,
    Save,
    SaveCamera,
    Debugger,
    FindNan,
    /// Opens the error's file in the editor.
    Edit,
    Screenshot,
    Record,
    /// Opens the GPU again.
    Afresh,
    Graph,
    Search,
    Panels,
    Help,
    /// Closes whatever is uppermost, and at last the window.
    Back,
}

impl Command {
    /// A browser lacks those that wait for the GPU.
    pub fn is_offered(self) -> bool {
        use Command::*;
        !(crate::IN_BROWSER
            && matches!(self, Pin | Debugger | FindNan | Screenshot | Record | Afresh))
    }

    /// Whether holding its key does it again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(_) | Self::Magnify(_))
    }
}

pub fn command(key: Key, modifiers: Modifiers) -> Option<Command> {
    if modifiers.command {
        return match key {
            Key::S if modifiers.shift => Some(Command::SaveCamera),
            Key::E => Some(Command::Edit),
            Key::S => Some(Command::Save),
            Key::F => Some(Command::Search),
            _ => None,
        };
    }
    Some(match key {
        _ if modifiers.alt => return None,
        Key::Space if modifiers.shift => Command::Hold,
        Key::Space => Command::Pause,
        Key::Comma => Command::Step(-1),
        Key::Period => Command::Step(1),
        Key::Home => Command::Restart,
        Key::C => Command::NextTool,
        Key::R => Command::ResetCamera,
        Key::Plus | Key::Equals => Command::Magnify(1),
        Key::Minus => Command::Magnify(-1),
        Key::Num0 => Command::Fit,
        Key::T => Command::CycleTarget(if modifiers.shift { -1 } else { 1 }),
        Key::OpenBracket => Command::CyclePass(-1),
        Key::CloseBracket => Command::CyclePass(1),
        Key::V => Command::NextLayout,
        Key::P => Command::Pin,
        Key::B => Command::Debugger,
        Key::N => Command::FindNan,
        Key::G => Command::Graph,
        Key::Tab => Command::Panels,
        Key::F1 | Key::H | Key::Questionmark => Command::Help,
        Key::F2 => Command::Screenshot,
        Key::F3 => Command::Record,
        Key::F5 => Command::Afresh,
        Key::Escape => Command::Back,
        _ => Command::ChooseVariant(key.name().parse::<usize>().ok()?.checked_sub(1)?),
    })
}

/// Headings, each with inputs and what they do.
pub const HELP: [(&str, &[(&str, &str)]); 6] = [
    (
        "Camera",
        &[
            ("Drag", "Orbit, look around or pan"),
            ("Right drag", "Pan"),
            ("Wheel", "Move closer"),
            ("W A S D Q E", "Walk; Shift hurries"),
            ("C", "Change what dragging does"),
            ("R", "Return to the scene's camera"),
            ("Ctrl+Shift+S", "Save it into the scene"),
        ],
    ),
    (
        "Time",
        &[
            ("Space", "Pause or play"),
            ("Shift+Space", "Hold time while frames go on"),
            (", .", "Step one frame"),
            ("Home", "Return to the start"),
            ("F5", "Forget earlier frames"),
        ],
    ),
    (
        "Targets",
        &[
            ("T", "Next target; Shift goes back"),
            ("[ ]", "After an earlier or later pass"),
            ("Ctrl+Wheel", "Magnify; Ctrl+Drag moves"),
            ("+ - 0", "Magnify, shrink, fit"),
            ("G", "Show the graph"),
            ("Ctrl+F", "Search the graph"),
        ],
    ),
    (
        "Debugging",
        &[
            ("Click", "Show a pixel's history"),
            ("N", "Find the first NaN"),
            ("B", "Show prints and buffers"),
            ("Ctrl+E", "Open the error's file"),
        ],
    ),
    (
        "Variants",
        &[
            ("P", "Pin this frame, or unpin"),
            ("V", "Next way to compare"),
            ("1-9", "Choose a variant"),
        ],
    ),
    (
        "Window",
        &[
            ("Ctrl+S", "Save options and params"),
            ("F2", "Take a screenshot"),
            ("F3", "Record, or stop"),
            ("Tab", "Hide the panels"),
            ("F1 H", "Help"),
            ("Esc", "Go back, then quit"),
        ],
    ),
];

/// Whether the input of a row of the help does anything here.
pub fn is_offered(input: &str) -> bool {
    let key = Key::from_name(if input == "Click" { "B" } else { input });
    key.and_then(|key| command(key, Modifiers::NONE)).is_none_or(Command::is_offered)
}

/// The help as plain text.
pub fn controls_text() -> String {
    let section = |(heading, rows): (&str, &[(&str, &str)])| {
        let rows: String =
            rows.iter().map(|(input, does)| format!("\n  {input:13}{does}")).collect();
        format!("{heading}:{rows}")
    };
    HELP.map(section).join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_choose_variants_and_shift_goes_backwards() {
        assert_eq!(command(Key::Num2, Modifiers::NONE), Some(Command::ChooseVariant(1)));
        assert_eq!(command(Key::T, Modifiers::SHIFT), Some(Command::CycleTarget(-1)));
        assert_eq!(
            [command(Key::W, Modifiers::NONE), command(Key::Tab, Modifiers::ALT)],
            [None; 2]
        );
    }
}
