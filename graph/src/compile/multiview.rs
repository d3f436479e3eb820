//! Drawing several faces of a cube in one pass, where its view asks for that.

use framewright_model::{Rows, VariableKind, ViewKind};

use crate::{
    Plan,
    plan::{Command, Pass, Source},
};

/// The rows of a uniform array start at multiples of this many bytes.
const ROW_ALIGNMENT: u32 = 16;

pub fn join_elements(plan: &mut Plan) {
    for pass in &mut plan.passes {
        let ViewKind::Cube { together, .. } = plan.views[pass.view].kind else { continue };
        if together == 1 || !can_join(pass, together as usize) {
            continue;
        }
        pass.together = together;
        for binding in pass.programs.iter_mut().flat_map(|program| &mut program.bindings) {
            if let VariableKind::Uniform(layout) | VariableKind::Storage { layout, .. } =
                &mut binding.kind
                && binding.source == Source::CurrentElement
            {
                layout.rows = Rows::Fixed(together);
                layout.stride = layout.stride.next_multiple_of(ROW_ALIGNMENT);
            }
        }
    }
}

/// The layers of one pass share a load op, and a shader's `view` must be a single row.
fn can_join(pass: &Pass, together: usize) -> bool {
    let mut loads = pass.accesses.iter().flat_map(|access| access.loads.chunks(together));
    let bindings = pass.programs.iter().flat_map(|program| &program.bindings);
    let mut views = bindings.filter(|binding| binding.source == Source::CurrentElement);
    matches!(&pass.command, Command::Objects(draw) if draw.chosen.is_none())
        && pass.attachments.colors.iter().all(|color| color.resolve.is_none())
        && loads.all(|loads| loads.iter().all(|load| *load == loads[0]))
        && views.all(|binding| binding.kind.layout().is_some_and(|it| it.rows == Rows::Single))
}
