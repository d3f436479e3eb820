//! Geometry, rays, materials, chosen draws, state, input and views, as shaders get them.
//! `cases.toml` has those that one command shows.

mod draws;
mod rays;
mod recipes;
mod shortcuts;
mod state;

use framewright::{Gpu, Renderer};

use crate::support::Project;

fn project() -> Project {
    Project::copy_of("open_frame")
}

/// A kept buffer, as the last frame left it.
fn words(gpu: &Gpu, renderer: &mut Renderer, name: &str) -> Vec<u32> {
    let readback = renderer.request_buffer(name).unwrap();
    gpu.device().poll(framewright::wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = readback.poll().unwrap().unwrap();
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The share of the pixels in which two pictures are further apart than `tolerance`.
fn share_apart(one: &image::Rgba32FImage, other: &image::Rgba32FImage, tolerance: f32) -> f32 {
    assert_eq!(one.dimensions(), other.dimensions());
    let pairs = one.pixels().zip(other.pixels());
    let apart =
        pairs.filter(|(one, other)| (0..3).any(|at| (one[at] - other[at]).abs() > tolerance));
    apart.count() as f32 / (one.width() * one.height()) as f32
}
