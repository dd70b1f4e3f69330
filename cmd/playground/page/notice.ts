// What the page has to say: news, one message at a time over its foot, and conditions, which stand along its top.

import { byId, element } from "./dom.ts";

let timer = 0;

/** Trouble stays until it is dismissed or the next run begins, and news for a few seconds. */
export function notify(message: string, kind: "news" | "trouble" = "news") {
  const notice = byId("notice", HTMLElement);
  byId("notice-text", HTMLElement).textContent = message;
  notice.className = kind;
  notice.hidden = false;
  byId("notice-close", HTMLElement).onclick = dismissNotice;
  clearTimeout(timer);
  if (kind === "news") timer = window.setTimeout(dismissNotice, 6000);
}

/** Makes a sentence of one of the runtime's messages. */
export function complain(message: string) {
  notify(`${message[0].toUpperCase()}${message.slice(1)}.`.replace("Neonforth", "neonforth"), "trouble");
}

export function dismissNotice() {
  byId("notice", HTMLElement).hidden = true;
}

/** Shows a condition for as long as it holds. Nothing takes it away but a call with no message. */
export function stand(id: "unsaved" | "making-gif" | "line-waits", message?: string, action?: HTMLElement) {
  const old = document.getElementById(id);
  if (old?.firstChild?.textContent === message) return;
  old?.remove();
  const condition = element("p", "", element("span", "", message ?? ""), action ?? "");
  if (message) byId("conditions", HTMLElement).append(Object.assign(condition, { id }));
}
