//! As much of an editor as the tests of `lucid lsp` need. It counts columns in UTF-16, as editors do by default.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use gen_lsp_types::Uri;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Where the cursor is in a text.
const CURSOR: char = '‸';

pub(crate) struct Editor {
    pub(crate) sandbox: Sandbox,
    server: Child,
    replies: BufReader<ChildStdout>,
    buffers: BTreeMap<String, String>,
}

impl Editor {
    pub(crate) fn with(files: &[(&str, &str)]) -> Editor {
        let sandbox = Sandbox::with(files);
        let mut server = sandbox.lucid(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { sandbox, server, replies, buffers: BTreeMap::new() };
        editor.ask("initialize", json!({"capabilities": {}})).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        Uri::from_file_path(self.sandbox.path(name)).unwrap().into()
    }

    /// The last part of a URI.
    pub(crate) fn name(uri: &Value) -> &str {
        uri.as_str().unwrap().rsplit('/').next().unwrap()
    }

    pub(crate) fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        Message::from(Request::new(1.into(), method.to_owned(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut self.replies).unwrap().unwrap() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    /// The next that are published for a file.
    pub(crate) fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        loop {
            match Message::read(&mut self.replies).unwrap().unwrap() {
                Message::Notification(it) if it.params["uri"] == self.uri(name) => {
                    return it.params["diagnostics"].as_array().unwrap().clone();
                }
                _ => {}
            }
        }
    }

    /// Gives a buffer a text that is not saved, and gives the parameters of a request at its cursor.
    pub(crate) fn type_in(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace(CURSOR, ""));
        match self.buffers.insert(name.to_owned(), text.clone()) {
            None => self.tell(
                "textDocument/didOpen",
                json!({"textDocument": {"uri": uri, "languageId": "lucid", "version": 1, "text": text}}),
            ),
            Some(_) => self.tell(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]}),
            ),
        }
        let before = marked.split(CURSOR).next().unwrap();
        let position = json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()});
        json!({"textDocument": {"uri": uri}, "position": position, "context": {"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false}})
    }

    pub(crate) fn ask_at(&mut self, method: &str, name: &str, marked: &str) -> Value {
        let params = self.type_in(name, marked);
        self.ask(&format!("textDocument/{method}"), params).unwrap()
    }

    /// The text of a file after some edits.
    pub(crate) fn edited(&self, name: &str, edits: &Value) -> String {
        let text = self.buffers.get(name).cloned().unwrap_or_else(|| self.sandbox.read(name));
        let offset = |position: &Value| {
            let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            lines.map(|line| line.encode_utf16().count()).sum::<usize>()
                + position["character"].as_u64().unwrap() as usize
        };
        let mut units: Vec<u16> = text.encode_utf16().collect();
        for edit in edits.as_array().into_iter().flatten().rev() {
            units.splice(
                offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
                edit["newText"].as_str().unwrap().encode_utf16(),
            );
        }
        String::from_utf16(&units).unwrap()
    }

    pub(crate) fn quit(mut self) {
        self.ask("shutdown", Value::Null).unwrap();
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}
