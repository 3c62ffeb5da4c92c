const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: "bwchain", args: ["lsp"] };
  client = new LanguageClient("bwchain", server, { documentSelector: [{ language: "bwchain" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
