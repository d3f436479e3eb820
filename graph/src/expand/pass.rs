//! One pass, with its names and expressions resolved.

use framewright_model::{Define, Queue, Topology};
use framewright_source::{Diagnostic, Diagnostics, Folder, Located, Node, ShortOr, Span};

use super::{
    draw::{draw, take_shortcuts},
    raster,
    scope::Scope,
};
use crate::{
    Graph,
    expression::Value,
    graph::{Pass, Reference, ResourceKind, Wired, Work},
    plan::Rest,
    syntax::{self, DispatchTable, DrawTable, Expr, PassTable, Trigger},
};

const COMMON_KEYS: &[&str] =
    &["when", "replaceable", "repeat", "reverse", "run", "view", "read", "write"];
const SHADER_KEYS: &[&str] = &["shader", "entry", "defines", "params"];
const RASTER_KEYS: &[&str] = &["depth", "stencil", "blend", "resolve"];

/// Refuses keys that the pass's kind would ignore.
pub fn refuse_foreign_keys(node: &Node, table: &PassTable) -> Result<(), Diagnostics> {
    let (kind, keys): (_, &[&[&str]]) = if table.sub_graph.is_some() {
        ("a `use`", &[&["use", "set", "params", "size", "scale"]])
    } else if table.external {
        ("an external pass", &[&["external", "depth", "resolve"]])
    } else if table.dispatch.is_some() {
        ("a compute pass", &[&["dispatch", "replace", "external", "per_material"], SHADER_KEYS])
    } else if table.draw.is_some() {
        ("a draw pass", &[&["draw", "shortcuts", "cull", "external"], SHADER_KEYS, RASTER_KEYS])
    } else {
        ("a screen pass", &[&["external", "per_material"], SHADER_KEYS, RASTER_KEYS])
    };
    let mut diagnostics = Diagnostics::default();
    for key in node.as_table().into_iter().flat_map(|table| table.keys()) {
        if !keys.iter().chain([&COMMON_KEYS]).any(|keys| keys.contains(&key.as_str())) {
            diagnostics
                .push(Diagnostic::error(format!("`{key}` means nothing on {kind}")).at(&key.span));
        }
    }
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(()) }
}

pub fn build(
    scope: &Scope<'_>,
    graph: &Graph,
    name: String,
    table: &PassTable,
    span: &Span,
) -> Result<Pass, Diagnostics> {
    let mut found = Diagnostics::default();
    let shader = match &table.shader {
        Some(file) => found
            .ok(scope.context.files.resolve_at(file, &file.span, Folder::Shaders))
            .map(|path| Located::new(path, file.span.clone())),
        None if table.external => None,
        None => found.ok(Err(Diagnostic::error(format!(
            "the pass `{name}` needs a `shader`, or a sub-graph to `use`"
        ))
        .at(span))),
    };
    let mut pass = Pass {
        name,
        span: span.clone(),
        work: found.ok(work(scope, graph, table)).unwrap_or(Work::External),
        shader,
        entries: table.entry.to_vec(),
        defines: table
            .defines
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), found.ok(define(scope, value))?)))
            .collect(),
        reads: table
            .read
            .entries()
            .into_iter()
            .filter_map(|(name, to)| Some((name, found.ok(scope.wire(&to, graph))?)))
            .collect(),
        writes: table
            .write
            .entries()
            .into_iter()
            .filter_map(|(name, to)| Some((name, found.ok(scope.destination(&to, graph))?)))
            .collect(),
        params: table
            .params
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), found.ok(scope.param(value))?)))
            .collect(),
        surroundings: scope.surroundings.clone(),
        depth: found.ok(raster::depth(scope, graph, table)).flatten(),
        blend: table.blend.as_ref().map(|blends| {
            Located::new(blends.iter().map(raster::blend).collect(), blends.span.clone())
        }),
        resolves: table
            .resolve
            .iter()
            .filter_map(|to| found.ok(scope.destination(&to.into(), graph)))
            .collect(),
        cull: table.cull,
        topology: match table.draw.as_deref() {
            Some(ShortOr::Table(draw)) => draw.topology.unwrap_or_default(),
            _ => Topology::Triangles,
        },
        per_material: found.ok(per_material(table)).unwrap_or_default(),
        view: found.ok(view_of(scope, graph, table)).unwrap_or(0),
        setting: scope.call.setting,
        rest: found.ok(rest_of(scope, table)).flatten(),
        may_keep: false,
        replaces: table.replace,
    };
    found.ok(take_shortcuts(scope, graph, table, &mut pass));
    if found.has_errors() { Err(found) } else { Ok(pass) }
}

fn per_material(table: &PassTable) -> Result<Vec<Queue>, Diagnostic> {
    match &table.per_material {
        Some(queues) if queues.is_empty() => Err(Diagnostic::error("this names no queue")
            .at(&queues.span)
            .hint("say per_material = [\"opaque\", \"cutout\"], for one")),
        queues => Ok(queues.as_ref().map(|queues| queues.to_vec()).unwrap_or_default()),
    }
}

pub fn view_of(scope: &Scope<'_>, graph: &Graph, table: &PassTable) -> Result<usize, Diagnostic> {
    let Some(name) = &table.view else { return Ok(scope.call.view) };
    match scope.lookup(name, &name.span, graph)? {
        Wired::View(view) => Ok(view),
        _ => Err(Diagnostic::error(format!("`{name}` is not a view"))
            .at(&name.span)
            .hint("declare one under [views]")),
    }
}

pub fn rest_of(scope: &Scope<'_>, table: &PassTable) -> Result<Option<Rest>, Diagnostic> {
    let Some(run) = &table.run else { return Ok(scope.call.rest) };
    let every = run.every.as_ref().map(|every| scope.count(every, 1)).transpose()?;
    let rate = scope.number_or(&run.rate, 0.0)?;
    if let Some(written) = run.rate.as_ref().filter(|_| !(0.0..=1e6).contains(&rate)) {
        return Err(Diagnostic::error("a `rate` is from 0 to a million a second").at(&written.span));
    }
    let millihertz = (rate * 1000.0).round() as u32;
    Ok(Some(Rest { every, millihertz, when_moved: run.on.contains(&Trigger::Moved), keeps: false }))
}

fn define(scope: &Scope<'_>, expr: &Expr) -> Result<Define, Diagnostic> {
    match scope.evaluate(expr)? {
        Value::Bool(value) => Ok(Define::Bool(value)),
        Value::Number(number) if f64::from(number as i32) == number => {
            Ok(Define::Int(number as i32))
        }
        other => Err(Diagnostic::error(format!(
            "a shader def is a boolean or a whole number, and this is `{other}`"
        ))
        .at(&expr.span)
        .hint("compare a string, as in \"mode == 'fast'\"; pass a fraction in `params`")),
    }
}

fn work(scope: &Scope<'_>, graph: &Graph, table: &PassTable) -> Result<Work, Diagnostic> {
    match (&table.draw, &table.dispatch) {
        _ if table.external => Ok(Work::External),
        (Some(Located { value: ShortOr::Short(queues), span }), _) => {
            draw(scope, graph, &DrawTable { queues: queues.clone(), ..DrawTable::default() }, span)
        }
        (Some(Located { value: ShortOr::Table(table), span }), _) => {
            draw(scope, graph, table, span)
        }
        (_, Some(Located { value: ShortOr::Short([x, y, z]), span })) => {
            Ok(Work::Workgroups(Located::new(
                [scope.count(x, 0)?, scope.count(y, 0)?, scope.count(z, 0)?],
                span.clone(),
            )))
        }
        (_, Some(Located { value: ShortOr::Table(table), span })) => {
            dispatch(scope, graph, table, span)
        }
        (None, None) => Ok(Work::Screen),
    }
}

fn dispatch(
    scope: &Scope<'_>,
    graph: &Graph,
    table: &DispatchTable,
    span: &Span,
) -> Result<Work, Diagnostic> {
    let over = match (&table.over, &table.indirect) {
        (Some(over), None) => scope.wire(&over.into(), graph)?,
        (None, Some(arguments)) => {
            return buffer(scope, graph, arguments, "indirect arguments")
                .map(Work::DispatchIndirect);
        }
        _ => {
            return Err(Diagnostic::error("`dispatch` takes one of `over` and `indirect`").at(span));
        }
    };
    let extent = match over {
        Wired::Resource(part) => match graph.resources[part.resource].kind {
            ResourceKind::Target { shape, .. } => {
                let [width, height, depth] = shape.extent(part.mip.unwrap_or(0));
                [width, height, if part.layer.is_some() { 1 } else { depth * shape.layers }]
            }
            ResourceKind::Buffer { count: None, file: Some(_) } => return Ok(Work::OverFile(part)),
            ResourceKind::Buffer { count, .. } => [count.unwrap_or(1), 1, 1],
        },
        Wired::Image(image) => {
            let image = &graph.images[image];
            [image.size[0], image.size[1], image.layers.count]
        }
        Wired::View(view) => {
            [graph.views[view].size[0], graph.views[view].size[1], graph.views[view].elements()]
        }
    };
    Ok(Work::Invocations(Located::new(extent, span.clone())))
}

pub(super) fn buffer(
    scope: &Scope<'_>,
    graph: &Graph,
    written: &syntax::Reference,
    contents: &str,
) -> Result<Reference, Diagnostic> {
    let reference = scope.resource(&written.into(), graph)?;
    match graph.resources[reference.resource].kind {
        ResourceKind::Buffer { .. } => Ok(reference),
        ResourceKind::Target { .. } => {
            Err(Diagnostic::error(format!("{contents} come from a buffer, and this is a target"))
                .at(&reference.span))
        }
    }
}
