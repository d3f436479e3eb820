//! The protocol, on standard input and output.

use std::{
    collections::BTreeMap,
    error::Error,
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
};

use framewright_analysis::Analyzer;
use framewright_source::{BUILT_IN_ROOT, BuiltIns, Diagnostic, Files, Severity};
use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use lsp_types::{Location, TextDocumentPositionParams, TextEdit, Uri};
use serde_json::{Value, from_value, json};

use crate::{
    checker::{Change, Checker, run_check},
    complete::complete,
    hover::hover,
    jobs::jobs,
    navigate::{self, Place},
    places::{Uris, offset_of, range_of},
    project::{Outlines, Project},
    workspace::{OpenFile, Workspace, is_source},
};

/// Returns once the editor has said `exit`, or has gone.
pub fn serve(built_ins: Arc<BuiltIns>) -> Result<(), Diagnostic> {
    let (connection, threads) = Connection::stdio();
    let served = run(&connection, built_ins);
    drop(connection);
    let ended = served.and_then(|()| Ok(threads.join()?));
    ended.map_err(|why| Diagnostic::error(format!("cannot talk to the editor: {why}")))
}

fn run(connection: &Connection, built_ins: Arc<BuiltIns>) -> Result<(), Box<dyn Error>> {
    let (id, params) = connection.initialize_start()?;
    let server_info = json!({ "name": "framewright", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(
        id,
        json!({ "capabilities": capabilities(), "serverInfo": server_info }),
    )?;
    if params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        connection.sender.send(request_to_watch().into())?;
    }
    let (uris, analyzer, outlines) =
        (Uris::new(built_ins.clone()), Analyzer::checking(None), Outlines::default());
    let folders = [&params["workspaceFolders"][0]["uri"], &params["rootUri"]];
    let root = folders
        .into_iter()
        .find_map(|uri| path_of(&uris, uri))
        .map_or_else(std::env::current_dir, Ok)?;
    let workspace = Workspace { root, built_ins, open: BTreeMap::new() };
    thread::scope(|scope| {
        let (changes, received) = mpsc::channel();
        let (uris, analyzer, outlines) = (&uris, &analyzer, &outlines);
        scope.spawn(move || {
            let publish = |params| {
                let message = Notification::new("textDocument/publishDiagnostics".into(), params);
                _ = connection.sender.send(message.into());
            };
            Checker::new(analyzer, uris, &publish).follow(&received, outlines);
        });
        let mut server = Server { workspace, uris, analyzer, outlines, changes };
        for message in &connection.receiver {
            match message {
                Message::Request(request) if connection.handle_shutdown(&request)? => break,
                Message::Request(lsp_server::Request { id, method, params }) => {
                    let response = match server.answer(&method, params) {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, why)) => Response::new_err(id, code as i32, why),
                    };
                    connection.sender.send(response.into())?;
                }
                Message::Notification(notification) => {
                    server.note(&notification.method, &notification.params)
                }
                Message::Response(_) => {}
            }
        }
        Ok(())
    })
}

/// Every file, since models, images and maps have a part in a check too.
fn request_to_watch() -> lsp_server::Request {
    let (method, watchers) =
        ("workspace/didChangeWatchedFiles", [json!({ "globPattern": "**/*" })]);
    let registration =
        json!({ "id": method, "method": method, "registerOptions": { "watchers": watchers } });
    let params = json!({ "registrations": [registration] });
    lsp_server::Request::new(0.into(), "client/registerCapability".into(), params)
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true },
        "completionProvider": { "triggerCharacters": [".", "\"", "'", ":", "/", "@", "[", "{", "#"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
    })
}

fn path_of(uris: &Uris, uri: &Value) -> Option<PathBuf> {
    uris.path(&uri.as_str()?.parse::<Uri>().ok()?)
}

type Refusal = (ErrorCode, String);

struct Server<'a> {
    workspace: Workspace,
    uris: &'a Uris,
    analyzer: &'a Analyzer,
    outlines: &'a Outlines,
    changes: mpsc::Sender<Change>,
}

impl Server<'_> {
    fn note(&mut self, method: &str, params: &Value) {
        let document = &params["textDocument"];
        let path = path_of(self.uris, &document["uri"])
            .filter(|it| is_source(it) && !it.starts_with(BUILT_IN_ROOT));
        let newest =
            params["contentChanges"].as_array().and_then(|all| all.last()).unwrap_or(document);
        match (method, path.clone(), newest["text"].as_str()) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(path), Some(text)) => {
                let version = document["version"].as_i64().unwrap_or_default() as i32;
                self.workspace.open.insert(path, OpenFile { text: text.into(), version });
            }
            ("textDocument/didClose", Some(path), _) => _ = self.workspace.open.remove(&path),
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", ..) => {}
            _ => return,
        }
        _ = self.changes.send((self.workspace.clone(), path));
    }

    fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let unknown = || (ErrorCode::MethodNotFound, format!("there is no method `{method}`"));
        let feature = method.strip_prefix("textDocument/").ok_or_else(unknown)?;
        let at: TextDocumentPositionParams = from_value(params.clone()).map_err(|_| unknown())?;
        let project = &Project::new(&self.workspace, self.workspace.files(), self.outlines);
        let source = self.uris.path(&at.text_document.uri).and_then(|path| project.source(&path));
        let Some(source) = &source else { return Ok(Value::Null) };
        let (text, offset) = (source.text(), offset_of(source.text(), at.position));
        let renamable = || navigate::renamable(project, source, offset);
        let answer = match feature {
            "completion" => Ok(json!(complete(project, source, offset))),
            "hover" => Ok(json!(hover(project, self.analyzer, source, offset).map(|(value, range)| {
                json!({ "contents": { "kind": "markdown", "value": value }, "range": range_of(text, range) })
            }))),
            "definition" => Ok(json!(self.locations(navigate::definitions(project, source, offset)))),
            "references" => {
                let with_declarations = params["context"]["includeDeclaration"] != false;
                Ok(json!(self.locations(navigate::references(project, source, offset, with_declarations))))
            }
            "prepareRename" => renamable().map(|mention| json!(range_of(text, mention.range))),
            "rename" => renamable().and_then(|mention| {
                let edits = navigate::rename(project, &mention.symbol, params["newName"].as_str().unwrap_or_default())?;
                self.refuse_if_harmful(project, &edits)?;
                Ok(self.workspace_edit(edits))
            }),
            _ => return Err(unknown()),
        };
        answer.map_err(|why| (ErrorCode::RequestFailed, why))
    }

    fn locations(&self, places: Vec<Place>) -> Vec<Location> {
        places
            .into_iter()
            .filter_map(|(it, range)| self.uris.location(it.path(), it.text(), range))
            .collect()
    }

    /// The outlines cannot know every way in which names bind, such as to the engine's own values.
    fn refuse_if_harmful(
        &self,
        project: &Project<'_>,
        edits: &[(Place, String)],
    ) -> Result<(), String> {
        let (mut edited, mut requests) = (project.files.clone(), Vec::new());
        for of_file in edits.chunk_by(|(one, _), (other, _)| one.0.path() == other.0.path()) {
            let ((source, _), _) = &of_file[0];
            let mut text = source.text().to_owned();
            of_file
                .iter()
                .rev()
                .for_each(|((_, range), new)| text.replace_range(range.clone(), new));
            edited = edited.with_content(source.path(), text.as_bytes());
            requests.extend(jobs(project, source.path()));
        }
        requests.dedup_by(|one, other| one.matches(other));
        for request in &requests {
            let check = |files: &Files| run_check(self.analyzer, files, request);
            let (before, after) = (check(&project.files), check(&edited));
            let is_worse = after.iter().count() > before.iter().count()
                || (after.has_errors() && !before.has_errors());
            let new = after
                .iter()
                .filter(|it| is_worse && !before.iter().any(|old| old.message == it.message));
            if let Some(harm) = new.min_by_key(|it| it.severity != Severity::Error) {
                return Err(format!("that would cause a fault: {}", harm.message));
            }
        }
        Ok(())
    }

    fn workspace_edit(&self, edits: Vec<(Place, String)>) -> Value {
        let mut changes = BTreeMap::<String, Vec<TextEdit>>::new();
        for ((source, range), new_text) in edits {
            let Some(Location { uri, range }) =
                self.uris.location(source.path(), source.text(), range)
            else {
                continue;
            };
            changes.entry(uri.to_string()).or_default().push(TextEdit { range, new_text });
        }
        json!({ "changes": changes })
    }
}
