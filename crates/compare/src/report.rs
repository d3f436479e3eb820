//! What a comparison found.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub size: [u32; 2],
    /// The number of the pictured frame, which is the last.
    pub frame: usize,
    /// Null if only saved pictures were compared.
    pub adapter: Option<String>,
    pub max_flip: Option<f64>,
    /// The first is the reference that the others are measured against.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Variant {
    pub name: String,
    /// A file name in the report's folder, as `error_map` is.
    pub image: String,
    pub error_map: Option<String>,
    /// A saved picture has neither this nor `memory_bytes`.
    pub frame_ms: Option<f64>,
    pub memory_bytes: Option<u64>,
    pub flip_mean: f64,
    pub max_difference: u8,
    /// Only against ground truth: the mean relative error in linear light.
    pub linear_error: Option<f64>,
    /// Whether the output held NaN, which its image hides.
    pub has_nan: bool,
    pub first_divergent: Option<String>,
    pub range: Option<FrameRange>,
    /// In the order in which they run.
    pub passes: Vec<Pass>,
    /// Values are written as `--set` takes them, here and in `params`.
    pub options: BTreeMap<String, String>,
    pub params: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pass {
    pub name: String,
    pub gpu_ms: Option<f64>,
    /// `shader`, `defines.NAME` and `params.NAME`.
    pub settings: BTreeMap<String, String>,
}

/// How a variant differs from the reference over several frames.
#[derive(Clone, Debug, Serialize)]
pub struct FrameRange {
    pub from: usize,
    /// The mean FLIP of each frame in turn.
    pub flips: Vec<f64>,
    pub flip_mean: f64,
    pub flip_worst: f64,
    pub worst_frame: usize,
    /// The worst frame's files.
    pub reference_image: String,
    pub image: String,
    pub error_map: String,
}

impl Report {
    pub fn to_table(&self) -> String {
        let mut header = vec!["variant", "frame ms", "memory MiB", "mean FLIP", "max diff"];
        let linear = self.variants.iter().any(|variant| variant.linear_error.is_some());
        header.extend(linear.then_some("linear error"));
        let ranged = self.variants.iter().any(|variant| variant.range.is_some());
        if ranged {
            header.extend(["range mean", "range worst", "worst frame"]);
        }
        header.push("first divergent");
        let mut rows = vec![header.into_iter().map(String::from).collect()];
        rows.extend(self.variants.iter().map(|variant| variant.cells(linear, ranged)));
        align(&rows)
    }
}

/// The first and last columns hold names, and those between hold numbers.
fn align(rows: &[Vec<String>]) -> String {
    let last = rows[0].len() - 1;
    let pad = |(column, cell): (usize, &String)| {
        let width = rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
        match column {
            0 => format!("{cell:width$}"),
            _ if column == last => cell.clone(),
            _ => format!("{cell:>width$}"),
        }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl Variant {
    /// The files in the report's folder that show this variant.
    pub(crate) fn files(&self) -> impl Iterator<Item = &String> {
        let worst = self.range.iter();
        let worst =
            worst.flat_map(|range| [&range.reference_image, &range.image, &range.error_map]);
        [&self.image].into_iter().chain(&self.error_map).chain(worst)
    }

    fn cells(&self, linear: bool, ranged: bool) -> Vec<String> {
        let mebibytes = |bytes: u64| format!("{:.1}", bytes as f64 / f64::from(1 << 20));
        let mut cells = vec![
            Some(self.name.clone()),
            self.frame_ms.map(|ms| format!("{ms:.2}")),
            self.memory_bytes.map(mebibytes),
            Some(format!("{:.4}", self.flip_mean)),
            Some(self.max_difference.to_string()),
        ];
        cells.extend(linear.then(|| self.linear_error.map(|error| format!("{error:.4}"))));
        if ranged {
            let range = self.range.as_ref();
            cells.extend([
                range.map(|range| format!("{:.4}", range.flip_mean)),
                range.map(|range| format!("{:.4}", range.flip_worst)),
                range.map(|range| range.worst_frame.to_string()),
            ]);
        }
        cells.push(self.first_divergent.clone());
        cells.into_iter().map(|cell| cell.unwrap_or_else(|| "-".to_owned())).collect()
    }
}
