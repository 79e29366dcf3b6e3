import { byID } from "./dom.js";

let timer;

export function toast(text, { failed = false } = {}) {
  Object.assign(byID("toast"), { textContent: text, className: failed ? "shown failed" : "shown" });
  clearTimeout(timer);
  timer = setTimeout(() => byID("toast").classList.remove("shown"), failed ? 10000 : 2500);
}

// A notice stays for as long as it is true.
export function notice(text) {
  if (byID("notice").textContent !== text) byID("notice").textContent = text;
}

// speak is for screen readers alone.
export const speak = (text) => (byID("spoken").textContent = text);
