import { posix } from "node:path";
import * as vscode from "vscode";
import type { Step, Trace } from "./protocol";
import type { Server } from "./server";

/** The path to one finding, as steps to walk. It follows edits, and goes when the finding does. */
export class PathView implements vscode.TreeDataProvider<Step>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view = vscode.window.createTreeView("vigil.path", { treeDataProvider: this });
  private readonly marker = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.stackFrameHighlightBackground"),
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground"), margin: "0 0 0 3ch" },
  });
  private readonly subscriptions: vscode.Disposable;
  private shown: { uri: string; trace: Trace } | undefined;
  private current = 0;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.view,
      this.marker,
      server.onStatus(({ state }) => state !== "analysing" && this.refresh()),
      server.onState(() => this.refresh()),
      vscode.workspace.onDidCloseTextDocument(() => this.refresh()),
      vscode.window.onDidChangeVisibleTextEditors(this.mark.bind(this)),
      this.view.onDidChangeVisibility(this.mark.bind(this)),
    );
  }

  /** Shows the finding at a position, by default the cursor's. */
  async show(position?: vscode.Position): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) {
      return;
    }
    const uri = editor.document.uri.toString();
    const { line, character } = position ?? editor.selection.active;
    const trace = await this.server.trace({ textDocument: { uri }, position: { line, character } });
    this.display(trace ? { uri, trace } : undefined);
    await (trace ? this.goTo(0) : vscode.commands.executeCommand("vigil.path.focus"));
  }

  clear(): void {
    this.display(undefined);
  }

  move(by: number): Promise<void> {
    return this.goTo(this.current + by);
  }

  async goTo(index: number): Promise<void> {
    const step = this.steps[index];
    if (!step) {
      return;
    }
    this.current = index;
    await this.view.reveal(step);
    const { start } = rangeOf(step);
    // As a preview it could replace, and so close, the file that has the finding.
    await vscode.window.showTextDocument(uriOf(step), {
      selection: new vscode.Range(start, start),
      preview: false,
    });
    this.mark();
  }

  getChildren(parent?: Step): Step[] {
    return parent ? [] : this.steps;
  }

  getParent(): undefined {
    return undefined;
  }

  getTreeItem(step: Step): vscode.TreeItem {
    const index = this.steps.indexOf(step);
    const label = `${index + 1}. ${"\u2003".repeat(step.depth)}${step.message}`;
    const item = new vscode.TreeItem(label);
    item.description = `${posix.basename(uriOf(step).path)}:${rangeOf(step).start.line + 1}`;
    item.tooltip = step.message;
    item.iconPath =
      index === this.steps.length - 1
        ? new vscode.ThemeIcon("error", new vscode.ThemeColor("errorForeground"))
        : new vscode.ThemeIcon("arrow-small-down");
    item.command = { command: "vigil.goToStep", title: "Go to Step", arguments: [index] };
    return item;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private get steps(): Step[] {
    return this.shown?.trace.steps ?? [];
  }

  private async refresh(): Promise<void> {
    const before = this.shown;
    if (!before) {
      return;
    }
    const { uri } = before;
    const trace = await this.server.trace({ textDocument: { uri }, id: before.trace.id });
    const stillWanted = this.shown?.trace.id === before.trace.id;
    if (stillWanted && JSON.stringify(trace) !== JSON.stringify(this.shown?.trace)) {
      this.display(trace ? { uri, trace } : undefined);
    }
  }

  private display(shown: typeof this.shown): void {
    this.shown = shown;
    this.current = Math.max(0, Math.min(this.current, this.steps.length - 1));
    this.view.message =
      shown && `${shown.trace.rule} in ${shown.trace.function}: ${shown.trace.message}`;
    void vscode.commands.executeCommand("setContext", "vigil.hasPath", shown !== undefined);
    this.changed.fire();
    this.mark();
  }

  private mark(): void {
    const step = this.view.visible ? this.steps[this.current] : undefined;
    for (const editor of vscode.window.visibleTextEditors) {
      const marks: vscode.DecorationOptions[] = [];
      if (step && editor.document.uri.toString() === uriOf(step).toString()) {
        const { start } = rangeOf(step);
        const contentText = `${this.current + 1}/${this.steps.length}: ${step.message}`;
        marks.push({
          range: new vscode.Range(start, start),
          renderOptions: { after: { contentText } },
        });
      }
      editor.setDecorations(this.marker, marks);
    }
  }
}

function uriOf(step: Step): vscode.Uri {
  return vscode.Uri.parse(step.location.uri);
}

function rangeOf(step: Step): vscode.Range {
  const { start, end } = step.location.range;
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
