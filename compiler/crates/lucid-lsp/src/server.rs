//! The loop over an editor's messages, and the state that they change.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{self as lsp, LspNotificationMethod as Notice, LspRequestMethod as Method, Uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lucid_diagnostics::{FileId, Language, SourceMap, Span};
use lucid_driver::{Analysis, Reach, Workspace};
use serde_json::{from_value, json};

use crate::positions::{Encoding, Lines};

/// `Err` is shown to the user, as the reason why nothing was done.
pub(crate) type Answer<R> = Result<<R as lsp::Request>::Result, lucid_diagnostics::Message>;

pub(crate) struct Server {
    connection: Connection,
    pub(crate) workspace: Workspace,
    pub(crate) encoding: Encoding,
    pub(crate) language: Language,
    /// How the editor spells each open file, and its version.
    pub(crate) open: HashMap<PathBuf, (Uri, i32)>,
    /// By home. Any edit ends them all, since one project may depend on another.
    analyses: HashMap<PathBuf, Rc<Analysis>>,
    /// A file of each home whose diagnostics are out of date.
    stale: BTreeMap<PathBuf, PathBuf>,
    /// By home, the files that the editor shows diagnostics for.
    pub(crate) published: HashMap<PathBuf, HashSet<Uri>>,
}

/// A place in a file that has been reviewed.
pub(crate) struct Spot {
    pub(crate) analysis: Rc<Analysis>,
    pub(crate) file: FileId,
    pub(crate) offset: u32,
}

/// Text that has no file yet is taken to lie in a folder that does not exist.
pub(crate) fn path_of(uri: &Uri) -> PathBuf {
    let file = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
    file.unwrap_or_else(|| std::env::temp_dir().join("lucid-unsaved").join(uri.as_str().replace(['/', ':'], "_")))
}

pub(crate) fn file_id(sources: &SourceMap, path: &Path) -> Option<FileId> {
    sources.files().find(|(_, file)| Path::new(file.path()) == path).map(|(id, _)| id)
}

impl Server {
    pub(crate) fn new(connection: Connection, encoding: Encoding, language: Language) -> Server {
        let (open, analyses, stale, published) = Default::default();
        Server { connection, workspace: Workspace::default(), encoding, language, open, analyses, stale, published }
    }

    pub(crate) fn run(mut self, can_watch: bool) -> Result<(), Box<dyn Error>> {
        if can_watch {
            let watchers = json!({"watchers": [{"globPattern": "**/*.{lucid,lc}"}, {"globPattern": "**/{project.yaml,lucid.lock}"}]});
            let registration = json!({"id": "files", "method": Notice::WorkspaceDidChangeWatchedFiles.as_str(), "registerOptions": watchers});
            self.send(Request::new(
                0.into(),
                Method::ClientRegisterCapability.into(),
                json!({"registrations": [registration]}),
            ));
        }
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(()),
                Message::Request(request) => self.answer(request),
                Message::Notification(notification) if notification.method == Notice::Exit.as_str() => break,
                Message::Notification(notification) => {
                    // Nothing can be said in reply to one that is malformed.
                    let _ = self.take_notice(notification);
                }
                Message::Response(_) => {}
            }
            while self.connection.receiver.is_empty()
                && let Some((_, file)) = self.stale.pop_first()
            {
                self.surviving(|server| server.publish_diagnostics(&file));
            }
        }
        Err("it left without `shutdown`".into())
    }

    /// A bug that one text brings out must not end the session. The panic has been reported on standard error.
    fn surviving<T>(&mut self, work: impl FnOnce(&mut Server) -> T) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    pub(crate) fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the loop finds no further message either.
        let _ = self.connection.sender.send(message.into());
    }

    fn answer(&mut self, request: Request) {
        match Method::from(request.method.clone().as_str()) {
            Method::TextDocumentHover => self.reply::<lsp::HoverRequest>(request, Server::hover),
            Method::TextDocumentDefinition => self.reply::<lsp::DefinitionRequest>(request, Server::definition),
            Method::TextDocumentReferences => self.reply::<lsp::ReferencesRequest>(request, Server::references),
            Method::TextDocumentPrepareRename => {
                self.reply::<lsp::PrepareRenameRequest>(request, Server::prepare_rename)
            }
            Method::TextDocumentRename => self.reply::<lsp::RenameRequest>(request, Server::rename),
            Method::TextDocumentCompletion => self.reply::<lsp::CompletionRequest>(request, Server::complete),
            Method::TextDocumentSignatureHelp => {
                self.reply::<lsp::SignatureHelpRequest>(request, Server::signature_help)
            }
            Method::TextDocumentDocumentSymbol => {
                self.reply::<lsp::DocumentSymbolRequest>(request, Server::document_symbols)
            }
            Method::WorkspaceSymbol => self.reply::<lsp::WorkspaceSymbolRequest>(request, Server::workspace_symbols),
            Method::TextDocumentFormatting => self.reply::<lsp::DocumentFormattingRequest>(request, Server::format),
            Method::TextDocumentCodeAction => self.reply::<lsp::CodeActionRequest>(request, Server::quick_fixes),
            _ => self.send(Response::new_err(request.id, ErrorCode::MethodNotFound as i32, request.method)),
        }
    }

    fn reply<R: lsp::Request>(
        &mut self,
        Request { id, params, .. }: Request,
        handler: fn(&mut Server, R::Params) -> Answer<R>,
    ) {
        let response = match from_value(params).map(|params| self.surviving(|server| handler(server, params))) {
            Ok(Some(Ok(result))) => Response::new_ok(id, result),
            Ok(Some(Err(reason))) => Response::new_err(id, ErrorCode::RequestFailed as i32, reason.text(self.language)),
            Ok(None) => Response::new_err(id, ErrorCode::InternalError as i32, "this is a bug in Lucid".to_owned()),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        };
        self.send(response);
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match Notice::from(method.as_str()) {
            Notice::TextDocumentDidOpen => {
                let lsp::TextDocumentItem { uri, version, text, .. } =
                    from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
                self.set_text(uri, Some((text, version)));
            }
            Notice::TextDocumentDidChange => {
                let lsp::DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                let text = self.workspace.text(&path_of(&uri)).unwrap_or_default().to_owned();
                let text = content_changes.into_iter().fold(text, |text, change| self.changed(text, change));
                self.set_text(uri, Some((text, text_document.version)));
            }
            Notice::TextDocumentDidClose => {
                self.set_text(from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri, None)
            }
            Notice::TextDocumentDidSave | Notice::WorkspaceDidChangeWatchedFiles => {
                self.workspace.forget_dependencies();
                self.analyses.clear();
                self.stale.extend(self.workspace.open_files().map(|file| (Workspace::home(file), file.to_owned())));
            }
            _ => {}
        }
        Ok(())
    }

    fn changed(&self, mut text: String, change: lsp::TextDocumentContentChangeEvent) -> String {
        match change {
            lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => whole.text,
            lsp::TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => {
                let lines = Lines::new(&text, self.encoding);
                let [start, end] = [part.range.start, part.range.end].map(|it| lines.offset(it) as usize);
                text.replace_range(start..end.max(start), &part.text);
                text
            }
        }
    }

    fn set_text(&mut self, uri: Uri, content: Option<(String, i32)>) {
        let (path, (text, version)) = (path_of(&uri), content.unzip());
        self.workspace.set_text(&path, text);
        self.open.remove(&path);
        self.open.extend(version.map(|version| (path.clone(), (uri, version))));
        self.analyses.clear();
        self.stale.insert(Workspace::home(&path), path);
    }

    pub(crate) fn analysis(&mut self, path: &Path) -> Rc<Analysis> {
        let known =
            self.analyses.get(&Workspace::home(path)).filter(|it| file_id(it.checked.sources(), path).is_some());
        let analysis = known.cloned().unwrap_or_else(|| Rc::new(self.workspace.analyse(path, Reach::Open, None)));
        self.analyses.insert(Workspace::home(path), analysis.clone());
        analysis
    }

    /// Nothing, if the file can be read neither from the editor nor from the disk.
    pub(crate) fn spot(&mut self, uri: &Uri, position: lsp::Position) -> Option<Spot> {
        let analysis = self.analysis(&path_of(uri));
        let file = file_id(analysis.checked.sources(), &path_of(uri))?;
        let offset = Lines::new(analysis.checked.sources().file(file).text(), self.encoding).offset(position);
        Some(Spot { analysis, file, offset })
    }

    /// Each file of some spans that are in order, with their ranges. One of the library is copied to where it can be opened.
    pub(crate) fn ranges_by_file(&self, sources: &SourceMap, spans: &[Span]) -> Vec<(Uri, Vec<lsp::Range>)> {
        let in_one_file = |spans: &[Span]| {
            let file = sources.file_of(spans[0])?;
            let lines = Lines::new(file.text(), self.encoding);
            let path = Some(PathBuf::from(file.path()))
                .filter(|it| it.is_absolute())
                .or_else(|| Workspace::library_copy(file).ok())?;
            let uri = self.open.get(&path).map(|(uri, _)| uri.clone()).or_else(|| Uri::from_file_path(&path).ok())?;
            Some((uri, spans.iter().map(|&span| lines.range(span)).collect()))
        };
        spans.chunk_by(|a, b| a.file == b.file).filter_map(in_one_file).collect()
    }

    pub(crate) fn locations(&self, sources: &SourceMap, spans: &[Span]) -> Vec<lsp::Location> {
        let files = self.ranges_by_file(sources, spans).into_iter();
        files
            .flat_map(|(uri, ranges)| ranges.into_iter().map(move |range| lsp::Location { uri: uri.clone(), range }))
            .collect()
    }
}
