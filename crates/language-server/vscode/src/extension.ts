// Starts `fatima lsp`, and plays the story that the open file belongs to.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

function command(): string {
  return vscode.workspace.getConfiguration("fatima").get("command", "fatima");
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{fatima,story,json}");
  const client = new LanguageClient(
    "fatima",
    { command: command(), args: ["lsp"] },
    {
      documentSelector: ["fatima", "fatima-story", { language: "json", scheme: "file" }],
      synchronize: { fileEvents: watcher },
    },
  );
  const playing = vscode.commands.registerCommand("fatima.play", () => play(client));
  context.subscriptions.push(watcher, client, playing);
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `\`${command()} lsp\` did not start. Install fatima, or give its path in the setting fatima.command.`,
    );
  }
}

async function play(client: LanguageClient): Promise<void> {
  const open = vscode.window.activeTextEditor?.document.uri;
  const request = { textDocument: { uri: open?.toString() } };
  const main =
    open?.scheme === "file" &&
    (await client.sendRequest<string | null>("fatima/mainFile", request));
  if (!main) {
    void vscode.window.showInformationMessage("Open a saved file of a story to play it.");
    return;
  }
  if (!(await vscode.workspace.saveAll(false))) return;
  // A task needs no shell, so any path will do, and its panel stays open to show the ending.
  const process = new vscode.ProcessExecution(command(), ["play", vscode.Uri.parse(main).fsPath]);
  const task = new vscode.Task(
    { type: "process" },
    vscode.TaskScope.Workspace,
    "Play",
    "fatima",
    process,
  );
  task.presentationOptions = { focus: true, clear: true };
  await vscode.tasks.executeTask(task);
}
