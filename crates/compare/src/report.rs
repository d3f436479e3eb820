//! What a comparison found.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub size: [u32; 2],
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
    pub first_divergent: Option<String>,
}

impl Report {
    pub fn to_table(&self) -> String {
        let names = self.variants.iter().map(|variant| variant.name.chars().count());
        let width = names.fold("variant".len(), usize::max);
        let line = |[name, time, memory, flip, most, target]: [String; 6]| {
            format!("{name:width$}  {time:>8}  {memory:>10}  {flip:>9}  {most:>8}  {target}")
        };
        let header =
            ["variant", "frame ms", "memory MiB", "mean FLIP", "max diff", "first divergent"];
        let rows = self.variants.iter().map(Variant::cells);
        let lines: Vec<String> =
            [header.map(String::from)].into_iter().chain(rows).map(line).collect();
        lines.join("\n")
    }
}

impl Variant {
    fn cells(&self) -> [String; 6] {
        let mebibytes = |bytes: u64| format!("{:.1}", bytes as f64 / f64::from(1 << 20));
        [
            Some(self.name.clone()),
            self.frame_ms.map(|ms| format!("{ms:.2}")),
            self.memory_bytes.map(mebibytes),
            Some(format!("{:.4}", self.flip_mean)),
            Some(self.max_difference.to_string()),
            self.first_divergent.clone(),
        ]
        .map(|cell| cell.unwrap_or_else(|| "-".to_owned()))
    }
}
