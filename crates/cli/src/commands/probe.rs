use framewright::internal::{Diagnostic, Diagnostics};

use crate::{
    decode::{self, float},
    flags::{Shared, parse_pair},
    output::print,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in pipeline's name, or a file
    pipeline: String,
    /// The pixel, counted from the target's top left
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel, required_unless_present = "buffer")]
    at: Option<[u32; 2]>,
    /// A target, or its version after a pass [default: the output]
    #[arg(long, value_name = "NAME[@PASS]")]
    target: Option<String>,
    /// Print a buffer instead, by its type in the shaders
    #[arg(long, value_name = "NAME[@PASS]", conflicts_with_all = ["at", "target"])]
    buffer: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> Result<(), Diagnostics> {
    let target = args.target.as_deref();
    let (_, mut renderer) = args.shared.open(&args.pipeline, target.or(args.buffer.as_deref()))?;
    for time in args.shared.frame_times() {
        renderer.throttle();
        renderer.frame(time)?;
    }
    if let Some(buffer) = &args.buffer {
        let (bytes, data_type) = renderer.read_buffer(&buffer.parse()?)?;
        return print(format_args!("{{\"value\": {}}}", decode::buffer(&bytes, data_type)));
    }
    let pixels = renderer.read_target(target)?;
    let ([x, y], [width, height]) = (args.at.unwrap_or_default(), pixels.size);
    if x >= width || y >= height {
        let name = target.map_or("the output".to_owned(), |name| format!("`{name}`"));
        let message = format!("pixel {x},{y} is outside {name}, which is {width}x{height}");
        let hint = format!("pixels run from 0,0 at the top left to {},{}", width - 1, height - 1);
        return Err(Diagnostic::error(message).hint(hint).into());
    }
    let value = pixels.values[y as usize * width as usize + x as usize];
    print(format_args!("{{\"value\": [{}]}}", value.map(float).join(", ")))
}

fn parse_pixel(text: &str) -> Result<[u32; 2], &'static str> {
    parse_pair(text, &[',']).ok_or("expected a pixel such as 640,360")
}
