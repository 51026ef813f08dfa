//! `cargo xtask bench-editor`: how long an editor waits for `lucid lsp` after a key.

use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::Setup;
use super::side::{Contestant, Side};
use super::statistics::median;
use super::tools::checked_units;

const LINES: usize = 5000;

struct Server {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

pub(crate) fn run(setup: &Setup) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let lucid = Contestant::new(Side::Native, setup, scratch.path())?;
    println!(
        "| {LINES} lines in | Diagnostics (ms) | The slowest (ms) | Completion (ms) |\n| --- | ---: | ---: | ---: |"
    );
    for (modules, name) in [(10, "Ten modules"), (1, "One file")] {
        let project = scratch.path().join(modules.to_string());
        let text = write_project(&project, modules)?;
        let mut child = lucid.tool().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("both are piped")?;
        let mut server = Server { input, output: BufReader::new(output) };
        let rounds =
            server.type_in(&format!("file://{}/src/part0.lucid", project.display()), &text, setup.runs.get())?;
        child.wait()?;
        let [diagnostics, completion] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
        let slowest = rounds.iter().map(|round| round[0]).fold(0.0, f64::max);
        println!("| {name} | {diagnostics:.0} | {slowest:.0} | {completion:.0} |");
    }
    Ok(())
}

/// Gives the text of the first module, which all the others import.
fn write_project(folder: &Path, modules: usize) -> Result<String> {
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("project.yaml"), "")?;
    let text = checked_units(LINES / modules);
    for module in 0..modules {
        let import = if module == 0 { "" } else { "import part0\nprint(part0.summary_0)\n" };
        fs::write(folder.join(format!("src/part{module}.lucid")), format!("{import}{text}"))?;
    }
    Ok(text)
}

impl Server {
    /// Each round gives the last line another mistake, waits for its error, and asks what may follow its dot.
    fn type_in(&mut self, uri: &str, text: &str, rounds: usize) -> Result<Vec<[f64; 2]>> {
        self.ask("initialize", json!({"capabilities": {}}))?;
        self.tell("initialized", json!({}))?;
        self.tell(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": "lucid", "version": 0, "text": text}}),
        )?;
        self.wait_for_diagnostics(uri)?;
        let round = |version: usize| {
            let (start, changes) = (Instant::now(), json!([{"text": format!("{text}Ledger0().absent{version}\n")}]));
            self.tell(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}),
            )?;
            ensure!(
                self.wait_for_diagnostics(uri)?.to_string().contains(&format!("absent{version}")),
                "the error is missing"
            );
            let (diagnosed, position) =
                (Instant::now(), json!({"line": text.lines().count(), "character": "Ledger0().".len()}));
            let items =
                self.ask("textDocument/completion", json!({"textDocument": {"uri": uri}, "position": position}))?;
            ensure!(items.to_string().contains("balances"), "the field is not offered");
            Ok([diagnosed - start, diagnosed.elapsed()].map(|time| time.as_secs_f64() * 1000.0))
        };
        let rounds = (1..=rounds).map(round).collect::<Result<_>>()?;
        self.ask("shutdown", Value::Null)?;
        self.tell("exit", Value::Null).map(|()| rounds)
    }

    fn tell(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        Message::from(Request::new(0.into(), method.to_owned(), params)).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = Message::read(&mut self.output)?.context("the server has ended")? {
                return response.response_result.map_err(|error| anyhow::anyhow!(error.message));
            }
        }
    }

    fn wait_for_diagnostics(&mut self, uri: &str) -> Result<Value> {
        loop {
            match Message::read(&mut self.output)?.context("the server has ended")? {
                Message::Notification(notification) if notification.params["uri"] == uri => {
                    return Ok(notification.params);
                }
                _ => {}
            }
        }
    }
}
