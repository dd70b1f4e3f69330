// What passes between the extension and the player's panel.

export type FromPanel = { kind: "connect" } | { kind: "send"; text: string };
export type ToPanel = { kind: "update" | "closed"; text: string };
