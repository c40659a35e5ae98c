// Vigil's custom messages, as docs/protocol.md defines them.
import {
  type Location,
  NotificationType,
  type Position,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";

export interface TraceParams {
  textDocument: TextDocumentIdentifier;
  id?: string;
  position?: Position;
}

export interface Step {
  location: Location;
  message: string;
  depth: number;
}

export interface Trace {
  id: string;
  rule: string;
  function: string;
  message: string;
  steps: Step[];
}

export interface FileStatus {
  uri: string;
  version: number;
  state: "analysing" | "done" | "skipped" | "excluded";
  message: string;
  findings: number;
  problems: number;
}

export interface Explorer {
  function: string;
  html: string;
}

export const exploreRequest = new RequestType<TextDocumentPositionParams, Explorer | null, void>(
  "vigil/explore",
);
export const traceRequest = new RequestType<TraceParams, Trace | null, void>("vigil/trace");
export const statusNotification = new NotificationType<FileStatus>("vigil/status");
