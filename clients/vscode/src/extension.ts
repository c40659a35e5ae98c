import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { ExplorerPanel } from "./explorerPanel";
import { PathView } from "./pathView";
import { documents, isAnalysed, Server } from "./server";
import { statusBar } from "./statusBar";

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Vigil", { log: true });
  const server = new Server(context.asAbsolutePath("server/vigil"), log);
  const path = new PathView(server);
  const explorer = new ExplorerPanel(server);
  const command = vscode.commands.registerCommand;
  const startFor = (document: vscode.TextDocument) => isAnalysed(document) && server.start();

  context.subscriptions.push(
    { dispose: () => server.stop() },
    log,
    path,
    explorer,
    statusBar(server),
    command("vigil.showPath", (position?: vscode.Position) => path.show(position)),
    command("vigil.goToStep", (index: number) => path.goTo(index)),
    command("vigil.nextStep", () => path.move(1)),
    command("vigil.previousStep", () => path.move(-1)),
    command("vigil.clearPath", path.clear.bind(path)),
    command("vigil.explain", explain),
    command("vigil.explore", (place?: TextDocumentPositionParams) => explorer.show(place)),
    command("vigil.checkProject", () => server.execute("vigil.project.check")),
    command("vigil.clearProject", () => server.execute("vigil.project.clear")),
    command("vigil.showLog", () => {
      log.show(true);
    }),
    command("vigil.restart", () => server.restart()),
    vscode.languages.registerCodeActionsProvider(documents, { provideCodeActions: pathActions }),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("vigil.server.path") && server.restart(),
    ),
  );
  vscode.workspace.textDocuments.forEach((document) => void startFor(document));
}

/** What a click on a verdict does. */
async function explain({ textDocument, position }: TextDocumentPositionParams): Promise<void> {
  const at = new vscode.Position(position.line, position.character);
  await vscode.window.showTextDocument(vscode.Uri.parse(textDocument.uri), {
    selection: new vscode.Range(at, at),
  });
  await vscode.commands.executeCommand("editor.action.showHover");
}

function pathActions(
  _document: vscode.TextDocument,
  _range: vscode.Range,
  { diagnostics }: vscode.CodeActionContext,
): vscode.CodeAction[] {
  const title = "Show Path to Fault";
  return diagnostics
    .filter(({ source, code }) => source === "vigil" && code !== undefined)
    .map((finding) => {
      const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      action.diagnostics = [finding];
      action.command = { title, command: "vigil.showPath", arguments: [finding.range.start] };
      return action;
    });
}
