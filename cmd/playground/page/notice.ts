// One message at a time, over the foot of the page.

import { byId } from "./dom.ts";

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

export function dismissNotice() {
  byId("notice", HTMLElement).hidden = true;
}
