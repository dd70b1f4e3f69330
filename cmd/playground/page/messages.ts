// What a page and its worker say to each other. ../internal/session explains the messages.

export interface ToWorker {
  kind: "run" | "load" | "line" | "check" | "stop" | "gif" | "player";
  text: string;
}

export interface FromWorker {
  /** The worker's script adds "crash", which says why Go has ended. */
  kind: "ready" | "heard" | "words" | "problems" | "done" | "gif" | "refusal" | "player" | "crash";
  bytes: Uint8Array<ArrayBuffer>;
}

/** Each file's bytes, in base 64. */
export interface Files {
  contents: Record<string, string>;
}

export interface Program {
  title: string;
  steps: { file: string }[];
  data?: Files;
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
