//! Slips that would otherwise do nothing, in silence.

use crate::support::Project;

#[test]
fn a_define_that_the_shader_never_uses_is_reported() {
    let project = Project::copy_of("cases");
    let warnings = |change: &str| {
        project.save("mine.toml", &format!("extends = 'deferred'\nscene = 'sunlit'\n{change}"));
        let finished = project.run("check mine.toml");
        assert!(finished.is_clean(0), "{finished}");
        finished.stderr
    };
    let slip = warnings("passes.gbuffer.defines.QUEUE_CUTUOT = true");
    assert!(slip.contains("mine.toml:3:") && slip.contains("mean `QUEUE_CUTOUT`"), "{slip}");
    assert!(warnings("passes.lighting.defines.WINDY = true").contains("never uses the def"));
    // A material's shader may test this one.
    assert_eq!(warnings("passes.gbuffer.defines.WINDY_WEATHER = true"), "");
}
