//! Archives with damaged bytes.

use framewright_source::{ARCHIVE_ENTRY, Files, Folder, Node};

use super::campaign::Campaign;
use crate::{random::Random, support::Project};

#[test]
fn archives() {
    let project = Project::copy_of("live");
    project.succeed("pack paint -o paint.zip");
    let whole = std::fs::read(project.path("paint.zip")).unwrap();
    let shader = project.read("paint.wgsl");
    let (mut campaign, mut random) = (Campaign::new("archives", 3000), Random::seeded());
    let place = Node::parse(&Files::in_memory([("a", "")]).text("/in-memory/a".as_ref()).unwrap());
    let place = place.unwrap().span;
    while campaign.goes_on() {
        let mut bytes = whole.clone();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len());
            match random.below(8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, 0),
                2 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = u8::MAX),
                _ => bytes[at] = random.below(256) as u8,
            }
        }
        campaign.run(&bytes.escape_ascii().to_string(), || {
            let files = Files::of_archive(&bytes, Default::default());
            let read = |name| files.text(&files.resolve(name, None, Folder::Shaders)?);
            // An archive has no lines for an error to point at.
            let text = read(ARCHIVE_ENTRY).and(read("paint.wgsl")).map_err(|it| it.at(&place))?;
            assert_eq!(text.text, shader, "damage went unnoticed");
            Ok(())
        });
    }
    campaign.finish();
}
