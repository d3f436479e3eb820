//! How a caller names a version of a target or a buffer.

use std::{fmt, str::FromStr};

use framewright_source::Diagnostic;

/// Written `NAME@PASS,mip=2,layer=1`, where all but the name may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VersionName {
    pub resource: String,
    /// The pass after which it is taken; the final version if `None`.
    pub after: Option<String>,
    pub mip: u32,
    pub layer: u32,
}

impl VersionName {
    pub fn last(resource: &str) -> Self {
        Self { resource: resource.to_owned(), ..Self::default() }
    }
}

impl FromStr for VersionName {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let mut pieces = text.split(',').map(str::trim);
        let first = pieces.next().unwrap_or_default();
        let mut name = match first.split_once('@') {
            Some((resource, pass)) => Self { after: Some(pass.to_owned()), ..Self::last(resource) },
            None => Self::last(first),
        };
        for piece in pieces {
            match piece.split_once('=').map(|(key, number)| (key, number.parse())) {
                Some(("mip", Ok(mip))) => name.mip = mip,
                Some(("layer", Ok(layer))) => name.layer = layer,
                _ => {
                    return Err(Diagnostic::error(format!("`{}` has no `{piece}`", name.resource))
                        .hint("a version is written as in `hdr@lighting,mip=2,layer=1`"));
                }
            }
        }
        Ok(name)
    }
}

impl fmt::Display for VersionName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.resource)?;
        self.after.iter().try_for_each(|pass| write!(out, "@{pass}"))?;
        let parts = [("mip", self.mip), ("layer", self.layer)];
        parts.iter().filter(|(_, at)| *at > 0).try_for_each(|(key, at)| write!(out, ",{key}={at}"))
    }
}
