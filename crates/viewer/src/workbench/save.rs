//! Writing changed values back to their files.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use framewright_engine::{
    ARCHIVE_ENTRY, BUILT_IN_ROOT, Control, ControlKind, Diagnostic, Diagnostics, Files, Folder,
    Request, archive_around, check_writable, controls, display_path, has_extension, is_on_disk,
};
use tempfile::NamedTempFile;

use super::{
    rewrite::{Edit, rewritten},
    values::Value,
};

#[derive(Debug, Default)]
pub struct Saved {
    /// The values that were written.
    pub names: Vec<String>,
    pub files: Vec<PathBuf>,
    /// The file that was made to extend a built-in pipeline, or the original of a copy.
    pub variant: Option<PathBuf>,
    /// Why each of the others was not written.
    pub refused: Diagnostics,
}

/// Edits the files as they are now, whatever has happened to them since they were loaded.
/// `files` is a new snapshot of `project`. A copy, like a built-in, gets a new file instead.
pub fn save(
    files: &Files,
    project: &Path,
    request: &Request,
    is_copy: bool,
    changes: &[(&str, &Value)],
) -> Result<Saved, Diagnostics> {
    let top = files.resolve(&request.pipeline, None, Folder::Pipelines)?;
    let (controls, mut saved) = (controls(files, request)?, Saved::default());
    let mut by_file = BTreeMap::<&Path, Vec<(&Control, &Value)>>::new();
    let stays_as_it_is = |path: &Path| is_copy || !is_on_disk(path);
    for &(name, value) in changes {
        let control = control_for(&controls, name, value).and_then(|control| {
            if control.file == top || !stays_as_it_is(&control.file) {
                return Ok(control);
            }
            let file = display_path(&control.file);
            Err(Diagnostic::error(format!("cannot save `{name}`: it is set in `{file}`"))
                .hint("give this pipeline its own copy of that file, or give the value with --set"))
        });
        if let Some(control) = saved.refused.ok(control) {
            by_file.entry(&control.file).or_default().push((control, value));
        }
    }
    for (path, changes) in by_file {
        let is_new = stays_as_it_is(path);
        if !is_new && saved.refused.ok(check_writable(path)).is_none() {
            continue;
        }
        let edits: Vec<_> =
            changes.iter().map(|(control, value)| Edit::of(control, value)).collect();
        let written = match is_new {
            true => write_new(
                files,
                (project, "pipelines"),
                path,
                |base| format!("extends = {base}\n"),
                &edits,
            ),
            false => edit(files, path, &edits).map(|()| path.to_owned()),
        };
        let failed =
            |why| Diagnostic::error(format!("cannot save `{}`: {why}", display_path(path)));
        if let Some(file) = saved.refused.ok(written.map_err(failed)) {
            saved.names.extend(changes.iter().map(|(control, _)| control.name.clone()));
            saved.variant = saved.variant.or(is_new.then(|| file.clone()));
            saved.files.push(file);
        }
    }
    Ok(saved)
}

fn control_for<'a>(
    controls: &'a [Control],
    name: &str,
    value: &Value,
) -> Result<&'a Control, Diagnostic> {
    let takes = |control: &&Control| match value {
        Value::Option(value) => control.option_value(&value.to_string()).is_some(),
        Value::Param(_) => matches!(control.kind, ControlKind::Param { .. }),
    };
    controls.iter().find(|control| control.name == name).filter(takes).ok_or_else(|| {
        let why = "the pipeline has changed, and no longer takes it";
        Diagnostic::error(format!("cannot save `{name}`: {why}"))
    })
}

pub fn edit(files: &Files, path: &Path, edits: &[Edit]) -> io::Result<()> {
    let before = files.bytes(path).map_err(|error| io::Error::other(error.message))?.bytes;
    let text = str::from_utf8(&before).map_err(io::Error::other)?;
    let text = rewritten(text, edits).map_err(io::Error::other)?;
    if let Some(store) = files.store() {
        store.write(path, text.as_bytes());
        return Ok(());
    }
    // A link stays a link.
    let path = path.canonicalize()?;
    let draft = draft(path.parent().unwrap_or(&path), &text)?;
    draft.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    if fs::read(&path)? != *before {
        return Err(io::Error::other("another program has just written it; save again"));
    }
    draft.persist(&path)?;
    Ok(())
}

/// Makes `my_NAME.toml`, whose `head` names `base`, under a name that no file has. It lies beside a
/// file of the user's, or else in the project, in the folder for its `kind` if there is one.
pub fn write_new(
    files: &Files,
    (project, kind): (&Path, &str),
    base: &Path,
    head: impl FnOnce(toml_edit::Value) -> String,
    edits: &[Edit],
) -> io::Result<PathBuf> {
    let archive = archive_around(base);
    let base = archive.filter(|it| it.join(ARCHIVE_ENTRY) == base).unwrap_or(base);
    let (folder, name) = match base.strip_prefix(Path::new(BUILT_IN_ROOT).join(kind)) {
        Ok(inner) => {
            let folder = Some(project.join(kind)).filter(|folder| folder.is_dir());
            let name =
                if has_extension(inner, "toml") { inner.with_extension("") } else { inner.into() };
            (folder.unwrap_or_else(|| project.to_owned()), name)
        }
        Err(_) => {
            let folder = archive.unwrap_or(base).with_file_name("");
            (folder.clone(), base.strip_prefix(folder).unwrap_or(base).into())
        }
    };
    let text = head(name.to_string_lossy().replace('\\', "/").into());
    let stem = base.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_start_matches("my_");
    let suffixes = [String::new()].into_iter().chain((2..).map(|number: u32| format!("_{number}")));
    let mut paths = suffixes.map(|suffix| folder.join(format!("my_{stem}{suffix}.toml")));
    let path = paths
        .find(|path| path.symlink_metadata().is_err() && !files.exists(path))
        .unwrap_or_default();
    let text = rewritten(&text, edits).map_err(io::Error::other)?;
    match files.store() {
        Some(store) => store.write(&path, text.as_bytes()),
        None => _ = draft(&folder, &text)?.persist_noclobber(&path)?,
    }
    Ok(path)
}

/// On disk in full before it takes any file's place, and with the user's usual permissions.
fn draft(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use framewright_engine::OptionValue;
    use tempfile::TempDir;

    use super::*;

    const LOOK: &str = "options.steps = 2\nparams.level = 0.5 # why\n[passes.glow]\nuse = 'glow'\n";
    const GLOW: &str = "params.reach = 1.0\npasses.blur.use = 'blur'\n";

    struct Project(TempDir);

    impl Project {
        fn with(name: &str, text: &str) -> Self {
            let project = Self(tempfile::tempdir().unwrap());
            fs::write(project.path(name), text).unwrap();
            project
        }

        fn path(&self, name: &str) -> PathBuf {
            self.0.path().join(name)
        }

        fn read(&self, name: &str) -> String {
            fs::read_to_string(self.path(name)).unwrap()
        }

        fn files(&self) -> Files {
            let built_ins = [("look", LOOK), ("glow", GLOW), ("blur", "params.taps = 3")]
                .map(|(name, text)| (format!("pipelines/{name}.toml").into(), text.as_bytes()));
            Files::new(self.0.path(), Arc::new(built_ins.into()))
        }

        fn save_from(
            &self,
            files: &Files,
            pipeline: &str,
            names: &[&str],
        ) -> Result<Saved, Diagnostics> {
            let (option, param) =
                (Value::Option(OptionValue::Number(4.0)), Value::Param(vec![0.25]));
            let value = |name| if name == "steps" { &option } else { &param };
            let changes: Vec<_> = names.iter().map(|&name| (name, value(name))).collect();
            save(files, self.0.path(), &Request::new(pipeline), false, &changes)
        }

        fn save(&self, pipeline: &str, names: &[&str]) -> Result<Saved, Diagnostics> {
            self.save_from(&self.files(), pipeline, names)
        }
    }

    #[test]
    fn a_built_in_gets_a_variant_that_replaces_no_file() {
        let project = Project::with("my_look.toml", "mine");
        let saved = project.save("look", &["steps", "glow.reach", "glow.blur.taps"]).unwrap();
        assert_eq!(saved.variant, Some(project.path("my_look_2.toml")));
        assert_eq!(saved.names, ["steps", "glow.reach"]);
        assert!(saved.refused.to_string().contains("glow.blur.taps"));
        assert_eq!(project.read("my_look.toml"), "mine");
        assert_eq!(
            project.read("my_look_2.toml"),
            "extends = \"look\"\n\n[options]\nsteps = 4\n\n[passes.glow]\nset = { reach = 0.25 }\n"
        );
    }

    #[test]
    fn a_copy_gets_a_file_of_its_own_beside_the_original() {
        let project = Project::with("my_own.toml", LOOK);
        let changes = [("level", &Value::Param(vec![0.25]))];
        let request = Request::new("my_own");
        let saved = save(&project.files(), project.0.path(), &request, true, &changes).unwrap();
        assert_eq!(saved.variant, Some(project.path("my_own_2.toml")));
        assert_eq!(project.read("my_own.toml"), LOOK);
        let wanted = "extends = \"my_own.toml\"\n\n[params]\nlevel = 0.25\n";
        assert_eq!(project.read("my_own_2.toml"), wanted);
    }

    #[test]
    fn a_file_that_is_broken_or_has_lost_the_value_is_left_alone() {
        let broken = Project::with("own.toml", "[params\nlevel = 0.5");
        assert!(broken.save("own", &["level"]).is_err());
        assert_eq!(broken.read("own.toml"), "[params\nlevel = 0.5");
        let renamed = Project::with("own.toml", "params.amount = 0.5");
        assert!(renamed.save("own", &["level"]).unwrap().refused.has_errors());
        assert_eq!(renamed.read("own.toml"), "params.amount = 0.5");
    }

    #[test]
    fn an_edit_that_lands_in_the_middle_of_a_save_wins() {
        let project = Project::with("own.toml", LOOK);
        let files = project.files();
        assert!(files.exists(&project.path("own.toml")));
        fs::write(project.path("own.toml"), format!("# New\n{LOOK}")).unwrap();
        assert!(project.save_from(&files, "own", &["level"]).unwrap().names.is_empty());
        assert_eq!(project.read("own.toml"), format!("# New\n{LOOK}"));
        assert_eq!(project.save("own", &["level"]).unwrap().names, ["level"]);
        assert_eq!(project.read("own.toml"), format!("# New\n{}", LOOK.replace("0.5", "0.25")));
        assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_stay() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let project = Project::with("real.toml", LOOK);
        let (real, link) = (project.path("real.toml"), project.path("link.toml"));
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        project.save("link", &["level"]).unwrap();
        assert!(link.is_symlink() && project.read("real.toml").contains("0.25"));
        assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
