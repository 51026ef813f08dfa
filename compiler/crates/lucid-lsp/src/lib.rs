//! The language server: an editor's messages go in, and what the checker knows of its files comes out.
//!
//! Only this crate names the protocol's types. It never knows how names and types are worked out: it asks a
//! [`Workspace`](lucid_driver::Workspace) for a review, and puts the answers in lines and columns.
//!
//! Nothing is incremental. An edit has the file's whole project checked again, once no further message is waiting.

mod completion;
mod diagnostics;
mod documentation;
mod navigation;
mod positions;
mod rename;
mod server;
mod symbols;
mod unfinished;

use std::error::Error;

use lsp_server::Connection;
use lucid_diagnostics::Language;
use serde_json::{Value, json};

use crate::positions::Encoding;

/// Serves one editor over standard input and output, until it says to stop. `Err` is a breach of the protocol.
pub fn serve(language: Language) -> Result<(), Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    let (id, editor) = connection.initialize_start()?;
    let (encoding, name) = Encoding::chosen(&editor["capabilities"]["general"]["positionEncodings"]);
    let server = json!({"name": "lucid", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": capabilities(name), "serverInfo": server}))?;
    let can_watch = editor["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
    server::Server::new(connection, encoding, language).run(can_watch)?;
    Ok(threads.join()?)
}

fn capabilities(encoding: &str) -> Value {
    json!({
        "positionEncoding": encoding,
        "textDocumentSync": {"openClose": true, "change": gen_lsp_types::TextDocumentSyncKind::Incremental, "save": true},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "completionProvider": {"triggerCharacters": ["."]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    })
}
