// Starts `framewright lsp`, which does all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  const command = vscode.workspace.getConfiguration("framewright").get("path", "framewright");
  // It runs in the workspace's first folder, so a relative path counts from there.
  client = new LanguageClient(
    "framewright",
    "Framewright",
    { command, args: ["lsp"] },
    {
      documentSelector: ["toml", "wgsl"].map((language) => ({ scheme: "file", language })),
    },
  );
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Cannot start "${command} lsp". Install Framewright, or set framewright.path.`,
    );
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const restart = () => deactivate().finally(start);
  context.subscriptions.push(
    vscode.commands.registerCommand("framewright.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("framewright.path")) {
        await restart();
      }
    }),
  );
  await start();
}
