//! A plan laid out for drawing: as a flow of cards, and as lifetimes in memory.

mod flow;
mod lifetimes;

pub use flow::{Card, Flow, Wire};
use framewright_engine::plan::Pass;
pub use lifetimes::{Lane, lanes};

/// Whether a pass's name, shader or resources hold `query`, which is in lower case.
pub fn matches(pass: &Pass, query: &str) -> bool {
    let shaders =
        pass.programs.iter().filter_map(|program| program.request.file.file_name()?.to_str());
    let resources = pass.accesses.iter().map(|access| access.resource.as_str());
    let mut texts = [pass.name.as_str()].into_iter().chain(resources).chain(shaders);
    texts.any(|text| text.to_lowercase().contains(query))
}

#[cfg(test)]
mod tests {
    use framewright_engine::{Files, Plan, Request, plan};

    use super::*;

    const PIPELINE: &str = r#"
        output = "color"
        [targets]
        first = { format = "rgba16float" }
        second = { format = "rgba16float" }
        third = { format = "rgba16float" }
        unused = { format = "rgba16float" }
        side = { format = "rgba8unorm" }
        color = { format = "rgba16float" }
        [passes]
        aside = { shader = "fill.wgsl", write = "side" }
        start = { shader = "fill.wgsl", write = "first" }
        idle = { shader = "fill.wgsl", write = "unused" }
        copy = { shader = "sum.wgsl", read = { a = "first", b = "first" }, write = "second" }
        again = { shader = "sum.wgsl", read = { a = "second", b = "first" }, write = "third" }
        [passes.mix]
        repeat = { i = "0..2" }
        shader = "sum.wgsl"
        read = { a = "third", b = "side" }
        write = "side"
        [passes.end]
        shader = "sum.wgsl"
        read = { a = "side", b = "side" }
        write = "color"
    "#;
    const FILL: &str = "@fragment fn main() -> @location(0) vec4<f32> { return vec4(1.0); }";
    const SUM: &str = "var a: texture_2d<f32>; var b: texture_2d<f32>;
        @fragment fn main() -> @location(0) vec4<f32> {
            return textureLoad(a, vec2(0), 0) + textureLoad(b, vec2(0), 0);
        }";

    fn planned() -> Plan {
        let files =
            Files::in_memory([("a.toml", PIPELINE), ("fill.wgsl", FILL), ("sum.wgsl", SUM)]);
        plan(&files, &Request::new("a")).unwrap().0
    }

    #[test]
    fn cards_gather_turns_and_stand_just_before_their_readers() {
        let flow = Flow::of(&planned());
        let cards = flow.cards.iter().map(|card| (&card.name[..], card.passes.len(), card.column));
        assert_eq!(
            Vec::from_iter(cards),
            [
                ("aside", 1, 2),
                ("start", 1, 0),
                ("copy", 1, 1),
                ("again", 1, 2),
                ("mix", 2, 3),
                ("end", 1, 4)
            ]
        );
        let wires = flow
            .wires
            .iter()
            .map(|wire| (&flow.cards[wire.from].outputs[wire.output].resource[..], wire.to));
        assert_eq!(
            Vec::from_iter(wires),
            [("first", 2), ("second", 3), ("first", 3), ("third", 4), ("side", 4), ("side", 5)]
        );
        assert_eq!((flow.cards[4].outputs[0].pass, flow.tracks), (5, 1));
        assert_eq!(flow.cards[1].outputs[0].track, Some(0));
    }

    #[test]
    fn a_lane_shows_who_shares_its_texture_and_when() {
        let plan = planned();
        let lanes = lanes(&plan);
        let stays = |lane: &Lane| {
            Vec::from_iter(lane.stays.iter().map(|it| (it.resource.clone(), it.passes.clone())))
        };
        assert_eq!(stays(&lanes[1]), [("first".into(), 1..4), ("color".into(), 6..7)]);
        assert_eq!(
            lanes[1].uses.iter().map(|it| it.writes).collect::<Vec<_>>(),
            [true, false, false, true]
        );
        assert!(lanes[1].uses[1].has_barrier && !lanes[1].uses[2].has_barrier);
    }

    #[test]
    fn a_search_finds_names_resources_and_shaders() {
        let plan = planned();
        let count = |query| plan.passes.iter().filter(|pass| matches(pass, query)).count();
        assert_eq!(["mix", "second", "fill", "nothing"].map(count), [2, 2, 2, 0]);
    }
}
