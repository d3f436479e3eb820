//! The playground's side of the viewer: a project in memory, and calls that `site/` makes.

#![cfg(target_family = "wasm")]

mod report;

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use framewright_engine::{Diagnostics, Files, Folder, Request, Store, pack};
use framewright_viewer::{
    Options,
    canvas::{Order, Remote, Status, embed},
};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, js_sys::Function};
use web_time::Instant;

use self::report::{Report, Showing};

static STORE: LazyLock<Arc<Store>> = LazyLock::new(Arc::default);

fn files() -> Files {
    Files::in_store(STORE.clone())
}

#[wasm_bindgen]
pub struct Viewer(Remote);

#[wasm_bindgen]
impl Viewer {
    /// `report` is given a [`Report`] as JSON whenever there is news, and `crash` a panic's message.
    pub async fn start(
        canvas: HtmlCanvasElement,
        report: Function,
        crash: Function,
    ) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(move |panic| {
            _ = crash.call1(&JsValue::NULL, &panic.to_string().into());
        }));
        let mut last = None;
        let observe = move |status: Status| {
            let (missed, saved) = (STORE.take_missed(), STORE.take_written());
            if last.as_ref() != Some(&status) || !missed.is_empty() || !saved.is_empty() {
                let json = serde_json::json!(Report::new(&status, missed, saved)).to_string();
                _ = report.call1(&JsValue::NULL, &json.into());
                last = Some(status);
            }
        };
        Ok(Self(embed(canvas, observe).await.map_err(Diagnostics::from)?))
    }

    /// Starts over with a [`Showing`], given as JSON.
    pub fn open(&self, showing: &str) -> Result<(), JsError> {
        let showing: Showing = serde_json::from_str(showing)?;
        let options = Options {
            files,
            requests: showing.requests()?,
            size: None,
            adapter: None,
            start_time: showing.paused_at.unwrap_or(0.0),
            fps: 60.0,
            holds: false,
            frames: None,
            started: Instant::now(),
        };
        self.0.send(Order::Open { options, is_paused: showing.paused_at.is_some() });
        Ok(())
    }

    /// Rebuilds, if a file that matters has been written since the last call.
    pub fn reload(&self) {
        self.0.send(Order::FilesChanged);
    }

    #[wasm_bindgen(js_name = showPanels)]
    pub fn show_panels(&self, are_shown: bool) {
        self.0.send(Order::ShowPanels(are_shown));
    }
}

/// With no bytes, removes the file.
#[wasm_bindgen]
pub fn write(path: &str, bytes: Option<Vec<u8>>) {
    match bytes {
        Some(bytes) => STORE.write(path.as_ref(), &bytes),
        None => STORE.remove(path.as_ref()),
    }
    // Only what the viewer saves is news to the page.
    STORE.take_written();
}

/// It may lie inside an archive.
#[wasm_bindgen]
pub fn read(path: &str) -> Option<Vec<u8>> {
    Some(files().bytes(Path::new(path)).ok()?.bytes.to_vec())
}

/// "pipeline" or "scene", if it is one. An archive is a pipeline, and a model is a scene.
#[wasm_bindgen]
pub fn kind(path: &str) -> Option<String> {
    match framewright_engine::kind(&files(), path.as_ref())? {
        Folder::Pipelines => Some("pipeline".into()),
        Folder::Scenes => Some("scene".into()),
        Folder::Shaders => None,
    }
}

/// The first variant of a [`Showing`] and all that it can use, as `framewright pack` writes it.
#[wasm_bindgen]
pub fn archive(showing: &str) -> Result<Vec<u8>, JsError> {
    let request: Request = serde_json::from_str::<Showing>(showing)?.requests()?.remove(0);
    let packing = pack(&files(), &request, &[], &mut Diagnostics::default())?;
    Ok(packing.to_zip().map_err(Diagnostics::from)?)
}
