import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import type { FileStatus } from "./protocol";
import { isAnalysed, type Server } from "./server";

/** Shows where the analysis of the active file stands. */
export function statusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Vigil";
  item.command = "vigil.showLog";
  const statuses = new Map<string, FileStatus>();
  let stopped = false;

  function render(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isAnalysed(document)) {
      item.hide();
      return;
    }
    const status = statuses.get(document.uri.toString());
    if (stopped) {
      item.text = "$(error) Vigil: stopped";
      item.tooltip = "The server is not running. Click for its log.";
    } else {
      item.text = status ? label(status) : "$(loading~spin) Vigil: starting";
      item.tooltip = status?.message;
    }
    item.show();
  }

  render();
  return vscode.Disposable.from(
    item,
    server.onStatus((status) => {
      statuses.set(vscode.Uri.parse(status.uri).toString(), status);
      render();
    }),
    server.onState((state) => {
      stopped = state !== State.Starting && state !== State.Running;
      if (stopped) {
        statuses.clear();
      }
      render();
    }),
    vscode.window.onDidChangeActiveTextEditor(render),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => statuses.delete(uri.toString())),
  );
}

function label({ state, findings, problems }: FileStatus): string {
  switch (state) {
    case "analysing":
      return "$(loading~spin) Vigil: analysing";
    case "skipped":
      return "$(circle-slash) Vigil: cannot analyse";
    case "excluded":
      return "$(circle-slash) Vigil: excluded";
    case "done": {
      const icon = findings > 0 ? "bug" : problems > 0 ? "warning" : "check";
      const doubt = problems > 0 ? `, ${count(problems, "problem")}` : "";
      return `$(${icon}) Vigil: ${count(findings, "finding")}${doubt}`;
    }
  }
}

function count(number: number, noun: string): string {
  return `${number === 0 ? "no" : number} ${noun}${number === 1 ? "" : "s"}`;
}
