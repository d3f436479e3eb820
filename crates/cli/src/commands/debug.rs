//! A pixel's story, shaders' prints and assertions, and the first NaN.

use framewright::internal::{
    BadValue, Chosen, Diagnostic, Diagnostics, Findings, Message, Span, Step, Subject, display_path,
};
use serde_json::{Value, json};

use crate::{
    flags::{Shared, parse_pixel},
    output::{print, print_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// Show the pixel history and the prints of this display pixel
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    at: Option<[u32; 2]>,
    /// Show the prints of this compute invocation, or of this vertex and instance
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = parse_invocation)]
    invocation: Option<[u32; 3]>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let (_, mut renderer) = args.shared.open(&args.pipeline, None)?;
    let [width, height] = renderer.size();
    if let Some([x, y]) = args.at.filter(|&[x, y]| x >= width || y >= height) {
        return Err(Diagnostic::error(format!(
            "pixel {x},{y} is outside the display, which is {width}x{height}"
        ))
        .into());
    }
    renderer.chosen = Chosen { pixel: args.at, invocation: args.invocation };
    renderer.watch_everything()?;
    let (mut frame, mut findings) = (0, Findings::default());
    // A NaN in a history would next be blamed on the first pass that reads it.
    for (index, time) in args.shared.frame_times().enumerate() {
        renderer.frame(time)?;
        (frame, findings) = (index, renderer.findings()?);
        if fault(&findings).is_some() {
            break;
        }
    }
    match args.shared.json {
        true => print_json(&to_json(frame, &findings))?,
        false => print(to_text(frame, &findings))?,
    }
    fault(&findings).map_or(Ok(()), |error| Err(error.into()))
}

fn fault(findings: &Findings) -> Option<Diagnostic> {
    let failed = findings.messages.iter().find(|message| message.failures > 0);
    let failed = failed
        .map(|it| Diagnostic::error(format!("an assertion failed in `{}`", it.pass)).at(&it.place));
    failed.or_else(|| {
        findings
            .first_non_finite
            .as_ref()
            .map(|bad| Diagnostic::error(bad.to_string()).at(&bad.place))
    })
}

fn to_text(frame: usize, findings: &Findings) -> String {
    let mut lines = vec![format!("frame {frame}")];
    lines.extend(findings.subject.iter().map(|it| {
        format!(
            "{it}{}",
            it.place.as_ref().map(|place| format!(", at {place}")).unwrap_or_default()
        )
    }));
    let widest =
        findings.story.iter().map(|step| step.version.to_string().len()).max().unwrap_or(0);
    lines.extend(findings.story.iter().map(|step| {
        format!("{:widest$}  {}", step.version.to_string(), step.numbers().join("  "))
    }));
    lines.extend(findings.messages.iter().map(|it| format!("{}, in {}: {it}", it.place, it.pass)));
    lines.extend(
        (findings.lost_messages > 0)
            .then(|| format!("{} more found no room", findings.lost_messages)),
    );
    lines.extend(
        findings
            .first_non_finite
            .is_none()
            .then(|| "no pass writes a NaN or an infinity".to_owned()),
    );
    lines.join("\n")
}

fn to_json(frame: usize, findings: &Findings) -> Value {
    let at = |place: Option<&Span>, mut fields: Value| {
        fields["file"] = json!(place.map(|it| display_path(it.path())));
        fields["line"] = json!(place.map(|it| it.line_column().0));
        fields
    };
    let parsed = |text: &str| serde_json::from_str(text).unwrap_or(Value::from(text));
    let subject = |Subject { row, material_row, name, material, place, position }: &Subject| {
        let fields = json!({ "name": name, "row": row, "material": material, "material_row": material_row, "position": position });
        at(place.as_ref(), fields)
    };
    let step = |step: &Step| {
        let value: Vec<_> = step.numbers().iter().map(|it| parsed(it)).collect();
        let fields = json!({ "pass": step.version.after, "target": step.version.resource, "texel": step.texel, "value": value });
        at(Some(&step.place), fields)
    };
    let message = |it: &Message| {
        let mut fields =
            json!({ "pass": it.pass, "text": it.place.text(), it.kind: it.invocation });
        match &it.value {
            Some(value) => fields["value"] = parsed(value),
            None => fields["failures"] = json!(it.failures),
        }
        at(Some(&it.place), fields)
    };
    let bad = |BadValue { version, place, is_nan, count, pixel, at: part }: &BadValue| {
        let (pass, target) = (&version.after, version.to_string());
        at(
            Some(place),
            json!({ "pass": pass, "target": target, "nan": is_nan, "count": count, "at": part, "pixel": pixel }),
        )
    };
    json!({
        "ok": fault(findings).is_none(),
        "frame": frame,
        "object": findings.subject.as_ref().map(subject),
        "story": findings.story.iter().map(step).collect::<Vec<_>>(),
        "messages": findings.messages.iter().map(message).collect::<Vec<_>>(),
        "lost_messages": findings.lost_messages,
        "first_non_finite": findings.first_non_finite.as_ref().map(bad),
    })
}

fn parse_invocation(text: &str) -> Result<[u32; 3], &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let numbers = numbers
        .filter(|it| it.len() <= 3)
        .ok_or("expected up to three whole numbers, such as 17,0")?;
    Ok([0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(0)))
}
