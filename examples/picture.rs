//! Renders a picture without a window: `cargo run --release --example picture`.

use framewright::{Camera, Gpu, Light, Material, Object, Setup, Transform};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open()?;
    let mut renderer = Setup::new("deferred").scene("courtyard").size([960, 540]).build(&gpu)?;

    let gold = Material::default().value("color", &[1.0, 0.7, 0.3]).value("metallic", &[1.0]);
    let gold = renderer.add_material(gold)?;
    let place = Transform::at([0.2, 0.5, 2.8]);
    renderer.add_object(Object::shape("sphere").material(gold).transform(place))?;
    renderer.add_light(Light::point([2.0, 2.0, 4.0], 10.0))?;
    renderer.set_camera(Camera::new([3.5, 1.8, 6.0], [0.0, 1.3, 0.0]))?;

    renderer.frame(0.0)?;
    image::save_buffer(
        "picture.png",
        &renderer.read_picture()?,
        960,
        540,
        image::ColorType::Rgba8,
    )?;
    println!("picture.png");
    Ok(())
}
