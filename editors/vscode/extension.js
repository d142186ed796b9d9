// Starts `tspec lsp` for .tspec files.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("tspec").get("command");
  client = new LanguageClient(
    "tspec",
    "TSpec",
    { command, args: ["lsp"] },
    { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "tspec" })) },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
