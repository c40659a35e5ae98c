import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  type InitializeParams,
  LanguageClient,
  type RequestType,
  RevealOutputChannelOn,
  State,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import {
  type Explorer,
  exploreRequest,
  type FileStatus,
  statusNotification,
  type Trace,
  type TraceParams,
  traceRequest,
} from "./protocol";

export const documents = [
  "**/*.{c,i,h,C,I,H}",
  "**/*.{java,JAVA}",
  "**/vigil.json",
  "**/*.monitor.json",
  "**/*.spec",
  "**/specs.json",
  "**/*.attestor",
].map((pattern) => ({ scheme: "file", pattern }));

export function isAnalysed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documents, document) > 0;
}

class QuietClient extends LanguageClient {
  /** Errors go to the log and the status bar, never to a pop-up. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { vigilStatus: true, vigilCommands: true };
  }
}

/** The server process. Its events outlive restarts. */
export class Server {
  private readonly statusEmitter = new vscode.EventEmitter<FileStatus>();
  private readonly stateEmitter = new vscode.EventEmitter<State>();
  private client: LanguageClient | undefined;

  readonly onStatus = this.statusEmitter.event;
  readonly onState = this.stateEmitter.event;

  constructor(
    private readonly bundled: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Does nothing if it has been started before. */
  async start(): Promise<void> {
    if (this.client) {
      return;
    }
    const chosen = vscode.workspace.getConfiguration("vigil").get<string>("server.path");
    const client = new QuietClient(
      "vigil",
      "Vigil",
      // Away from the workspace, so that not even a relative path can name a program in it.
      { command: chosen || this.bundled, args: ["lsp"], options: { cwd: homedir() } },
      {
        documentSelector: documents,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
      },
    );
    this.client = client;
    client.onNotification(statusNotification, (status) => {
      this.statusEmitter.fire(status);
    });
    client.onDidChangeState(({ newState }) => {
      this.stateEmitter.fire(newState);
    });
    try {
      await client.start();
    } catch (error) {
      client.error("The server did not start.", error);
      this.stateEmitter.fire(State.Stopped);
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      client.error("The server did not stop cleanly.", error);
    });
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** Runs one of the server's commands, even if no file has started it yet. */
  async execute(command: string): Promise<void> {
    await this.start();
    await this.client?.sendRequest("workspace/executeCommand", { command });
  }

  trace(params: TraceParams): Promise<Trace | null> {
    return this.ask(traceRequest, params);
  }

  explore(params: TextDocumentPositionParams): Promise<Explorer | null> {
    return this.ask(exploreRequest, params);
  }

  private async ask<P, R>(request: RequestType<P, R | null, void>, params: P): Promise<R | null> {
    const client = this.client;
    if (!client?.isRunning()) {
      return null;
    }
    return client.sendRequest<R | null>(request.method, params).catch((error: unknown) => {
      client.error(`${request.method} failed.`, error);
      return null;
    });
  }
}
