import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import type { Server } from "./server";

/** The server's page about one function's heaps, beside its source. */
export class ExplorerPanel implements vscode.Disposable {
  private readonly subscription: vscode.Disposable;
  private panel: vscode.WebviewPanel | undefined;
  private shown: { uri: string; title: string } | undefined;

  constructor(private readonly server: Server) {
    this.subscription = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (this.panel && contentChanges.length > 0 && this.shown?.uri === document.uri.toString()) {
        this.panel.title = `${this.shown.title} (outdated)`;
      }
    });
  }

  /** Shows the function at a place, by default the cursor's. */
  async show(place: TextDocumentPositionParams | undefined = cursor()): Promise<void> {
    if (!place) {
      return;
    }
    const explorer = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Vigil: exploring heaps" },
      () => this.server.explore(place),
    );
    if (!explorer) {
      vscode.window.setStatusBarMessage("Vigil: no heaps here; state an ltl property first", 8000);
      return;
    }
    this.shown = { uri: place.textDocument.uri, title: `Heaps of ${explorer.function}` };
    this.panel ??= this.create();
    this.panel.title = this.shown.title;
    this.panel.webview.html = explorer.html;
    this.panel.reveal(undefined, true);
  }

  private create(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      "vigil.explorer",
      "Heaps",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
    );
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  dispose(): void {
    this.subscription.dispose();
    this.panel?.dispose();
  }
}

function cursor(): TextDocumentPositionParams | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return undefined;
  }
  const { line, character } = editor.selection.active;
  return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
}
