const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("lucid").get("path"), args: ["lsp"] };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "lucid" }));
  client = new LanguageClient("lucid", "Lucid", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
