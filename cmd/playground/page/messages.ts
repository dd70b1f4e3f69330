// What a page and its worker say to each other. ../internal/session explains the messages.

import type { Changes } from "./files.ts";

export interface ToWorker {
  kind: "run" | "load" | "line" | "check" | "stop" | "gif" | "player";
  text: string;
}

export interface FromWorker {
  /** The worker's script adds "crash", which says why Go has ended, and "full", when a file has no room. */
  kind: "ready" | "heard" | "problems" | "done" | "gif" | "no-gif" | "refusal" | "player" | "crash" | "full";
  bytes: Uint8Array<ArrayBuffer>;
}

/** This goes either way, between the page and the worker's script. */
export interface FileMessage {
  kind: "files";
  changes: Changes;
}

export interface Program {
  title: string;
  steps: { file: string }[];
}

export interface Entry {
  name: string;
  class?: string;
  effect?: string;
  doc?: string;
  /** Only the editor knows of locals. */
  local?: boolean;
}

export interface Mark {
  file: string;
  line: number;
  column: number;
  token: string;
  severity: "error" | "warning";
  message: string;
}

export interface Outcome {
  marks?: Mark[];
  entries?: Entry[];
  unfinished: boolean;
}
