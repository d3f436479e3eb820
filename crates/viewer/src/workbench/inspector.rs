//! Which version of which target is shown in place of the picture, and how.

use framewright_engine::{Lens, Scalar, Survey, Target, TargetWrite, VersionName};

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub target: String,
    /// The final version if `None`.
    pub after: Option<String>,
    pub mip: u32,
    /// Or the slice of a 3D target.
    pub layer: u32,
    is_volume: bool,
}

impl Choice {
    pub fn version(&self) -> VersionName {
        let (resource, after) = (self.target.clone(), self.after.clone());
        VersionName {
            resource,
            after,
            mip: self.mip,
            layer: if self.is_volume { 0 } else { self.layer },
        }
    }

    /// Its place among the target's writes.
    pub fn write(&self, target: &Target) -> usize {
        let after = |pass: &String| target.writes.iter().rposition(|write| write.pass == *pass);
        self.after.as_ref().and_then(after).unwrap_or(target.writes.len() - 1)
    }

    /// Goes to just after a write, and to the mip and layer that it wrote.
    pub fn go_to(&mut self, target: &Target, write: usize) {
        let TargetWrite { pass, mip, layer } = &target.writes[write];
        self.after = (write + 1 < target.writes.len()).then(|| pass.clone());
        (self.mip, self.layer) = (*mip, layer.unwrap_or(self.layer));
    }

    /// Moves on to the first version in which the chosen mip and layer have been written.
    pub fn settle(&mut self, target: &Target) {
        self.is_volume = target.shape.depth.is_some();
        self.mip = self.mip.min(target.shape.mips - 1);
        self.layer = self.layer.min(layer_count(target, self.mip) - 1);
        let covers = |write: &TargetWrite| {
            write.mip == self.mip
                && (self.is_volume || write.layer.is_none_or(|it| it == self.layer))
        };
        if let Some(first) = target.writes.iter().position(covers)
            && first > self.write(target)
        {
            self.after = Some(target.writes[first].pass.clone());
        }
    }
}

pub fn layer_count(target: &Target, mip: u32) -> u32 {
    target.shape.layers * target.shape.extent(mip)[2]
}

/// The value under the pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub texel: [u32; 2],
    pub numbers: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inspector {
    pub choice: Option<Choice>,
    /// One channel as grey, or else colour.
    pub channel: Option<u32>,
    pub range: [f32; 2],
    /// Whether the range follows the target's values.
    pub fits_range: bool,
    pub survey: Option<Survey>,
    /// The variant and the texel under the pointer.
    pub pointer: Option<(usize, [u32; 2])>,
    pub reading: Option<Reading>,
}

impl Default for Inspector {
    fn default() -> Self {
        let (choice, channel, survey, pointer, reading) = Default::default();
        Self { choice, channel, range: [0.0, 1.0], fits_range: false, survey, pointer, reading }
    }
}

impl Inspector {
    pub fn lens(&self) -> Lens {
        let slice = self.choice.as_ref().map_or(0, |choice| choice.layer);
        Lens { channel: self.channel, range: self.range, slice }
    }

    /// Shows a target's final version, or with `None` the picture again.
    pub fn choose(&mut self, target: Option<&Target>) {
        *self = Self::default();
        let Some(target) = target else { return };
        let (format, is_volume) = (target.shape.format, target.shape.depth.is_some());
        // Depths and whole numbers seldom fill the range from 0 to 1.
        self.fits_range = format.is_depth() || format.info().scalar != Scalar::Float;
        let first = target.writes.iter().map(|write| (write.mip, write.layer.unwrap_or(0))).min();
        let (mip, layer) = first.unwrap_or_default();
        self.choice =
            Some(Choice { target: target.name.clone(), after: None, mip, layer, is_volume });
    }

    pub fn choose_after(&mut self, target: &Target, pass: &str) {
        if self.choice.as_ref().is_none_or(|choice| choice.target != target.name) {
            self.choose(Some(target));
        }
        let write = target.writes.iter().rposition(|write| write.pass == pass);
        if let Some((choice, write)) = self.choice.as_mut().zip(write) {
            choice.go_to(target, write);
        }
    }

    pub fn target<'a>(&self, targets: &'a [Target]) -> Option<&'a Target> {
        let choice = self.choice.as_ref()?;
        targets.iter().find(|target| target.name == choice.target)
    }

    /// The picture comes between the last target and the first.
    pub fn cycle_target(&mut self, targets: &[Target], by: i32) {
        let now = self.target(targets).and_then(|now| targets.iter().position(|it| it == now));
        let next = (now.unwrap_or(targets.len()) as i32 + by).rem_euclid(targets.len() as i32 + 1);
        self.choose(targets.get(next as usize));
    }

    pub fn cycle_pass(&mut self, targets: &[Target], by: i32) {
        if let Some((target, choice)) = self.target(targets).zip(self.choice.as_mut()) {
            let write = choice.write(target).saturating_add_signed(by as isize);
            choice.go_to(target, write.min(target.writes.len() - 1));
        }
    }

    pub fn take_survey(&mut self, survey: Option<Survey>) {
        self.survey = survey;
        match survey.and_then(|survey| survey.range).filter(|_| self.fits_range) {
            // A target of one value shows as white, unless that is zero.
            Some([low, high]) if low == high => self.range = [low.min(0.0), high.max(0.0)],
            Some(range) => self.range = range,
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use framewright_engine::{Format, plan::TextureShape};

    use super::*;

    fn target(name: &str, format: Format, writes: &[(&str, u32)]) -> Target {
        let shape =
            TextureShape { format, size: [8, 8], depth: None, layers: 1, mips: 2, samples: 1 };
        let write =
            |&(pass, mip): &(&str, u32)| TargetWrite { pass: pass.into(), mip, layer: None };
        Target { name: name.into(), shape, writes: writes.iter().map(write).collect() }
    }

    fn targets() -> [Target; 2] {
        let chain = [("extract", 0), ("down", 1), ("up", 0)];
        [
            target("depth", Format::Depth32Float, &[("draw", 0)]),
            target("chain", Format::Rgba16Float, &chain),
        ]
    }

    fn version(inspector: &Inspector) -> String {
        inspector.choice.as_ref().map(Choice::version).unwrap_or_default().to_string()
    }

    #[test]
    fn targets_cycle_through_the_picture() {
        let mut inspector = Inspector::default();
        let seen = [1, 1, 1, -1].map(|by| {
            inspector.cycle_target(&targets(), by);
            (version(&inspector), inspector.fits_range)
        });
        let wanted = [("depth", true), ("chain", false), ("", false), ("chain", false)];
        assert_eq!(seen, wanted.map(|(name, fits)| (name.to_owned(), fits)));
    }

    #[test]
    fn stepping_through_passes_follows_the_mip_that_each_writes() {
        let mut inspector = Inspector::default();
        inspector.choose(Some(&targets()[1]));
        let seen = [-1, -1, -1, 2].map(|by| {
            inspector.cycle_pass(&targets(), by);
            version(&inspector)
        });
        assert_eq!(seen, ["chain@down,mip=1", "chain@extract", "chain@extract", "chain"]);
    }

    #[test]
    fn a_mip_is_never_asked_for_before_it_is_written() {
        let ([_, chain], mut inspector) = (targets(), Inspector::default());
        inspector.choose_after(&chain, "extract");
        let choice = inspector.choice.as_mut().unwrap();
        choice.mip = 7;
        choice.settle(&chain);
        assert_eq!(choice.version().to_string(), "chain@down,mip=1");
    }
}
