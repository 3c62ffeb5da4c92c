const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: "bwchain", args: ["lsp"] };
  client = new LanguageClient("bwchain", server, {
    documentSelector: [{ language: "bwchain" }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{chain,abap}") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
