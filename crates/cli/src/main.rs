//! The `framewright` command.

mod commands;
mod flags;
mod frames;
mod offers;
mod output;
mod progress;
mod recording;
mod timing;

use std::{process::ExitCode, time::Instant};

use clap::{CommandFactory, Parser};

use crate::commands::{
    bake, bench, check, compare, completions, debug, lsp, new, pack, plan, probe, render, schema,
    stability, view,
};

/// A data-driven render graph: a whole renderer is a TOML file and its WGSL.
#[derive(Parser)]
#[command(name = "framewright", version)]
enum Command {
    /// Show a pipeline in a window, and reload it as its files change
    View(view::Args),
    /// Write a frame, a sequence or an animation, of the output or of any target
    Render(render::Args),
    /// Print the linear value of one pixel, or a buffer
    Probe(probe::Args),
    /// Show a pixel's history and shaders' prints and assertions, and find the first NaN
    Debug(debug::Args),
    /// Render variants on one scene and clock, and measure how they differ
    Compare(compare::Args),
    /// Report every error in pipelines, shaders and scenes, without a GPU
    Check(check::Args),
    /// Print the compiled plan of a pipeline, without a GPU
    Plan(plan::Args),
    /// Time a pipeline's frames and passes
    Bench(bench::Args),
    /// Score how little a pipeline's pixels shimmer as the camera moves
    Stability(stability::Args),
    /// Bake a model's clips, from several sides, into a sprite sheet
    Bake(bake::Args),
    /// Write one archive of a pipeline, its scene and all that they can use
    Pack(pack::Args),
    /// Copy a built-in pipeline, with all that it uses, into a project to edit
    New(new::Args),
    /// Serve an editor with diagnostics, completion and navigation, without a GPU
    Lsp(lsp::Args),
    /// Print a JSON Schema for editors
    Schema(schema::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let started = Instant::now();
    // naga logs some faults of a shader as well as returning them.
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("error,naga=off"));
    let outcome = match Command::parse() {
        Command::View(args) => view::run(&args, started),
        Command::Render(args) => render::run(&args, started),
        Command::Probe(args) => probe::run(&args),
        Command::Debug(args) => debug::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Bench(args) => bench::run(&args, started),
        Command::Stability(args) => stability::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::New(args) => new::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions(args) => completions::run(&args, Command::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(diagnostics) => {
            output::report(&diagnostics);
            ExitCode::FAILURE
        }
    }
}
