//! The report as one HTML file that needs no other.

use std::{collections::BTreeMap, fs, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

use crate::{Error, Report, Variant};

impl Report {
    /// `folder` holds the images that the report names.
    pub fn to_html(&self, folder: &Path) -> Result<String, Error> {
        let mut images = BTreeMap::new();
        for name in self.variants.iter().flat_map(Variant::files) {
            let encoded = BASE64_STANDARD.encode(fs::read(folder.join(name))?);
            images.insert(name, format!("data:image/png;base64,{encoded}"));
        }
        // Users' names reach the page only here. Without a `<`, none can end the script element.
        let data = json!({ "report": self, "images": images }).to_string().replace('<', "\\u003c");
        Ok(format!(
            include_str!("report.html"),
            style = include_str!("report.css"),
            data = data,
            script = concat!(
                include_str!("elements.js"),
                include_str!("tables.js"),
                include_str!("stage.js"),
            ),
        ))
    }
}
