// A command is {keys, title, run}, and may have `repeats` if holding its key should go on,
// or `types` if it opens a box.
import { dialog } from "./dialog.js";
import { h } from "./dom.js";

let commands = [];

export const bindKeys = (own) => (commands = [...own, { keys: ["?"], title: "Show these keys", run: showKeys }]);

const signs = { ArrowDown: "↓", ArrowUp: "↑" };

export function showKeys() {
  const keys = (c) => (c.shown ? [c.shown] : c.keys).map((key) => h("kbd", {}, signs[key] ?? key));
  return dialog("Keys", h("dl", { class: "keys" }, commands.map((c) => [h("dt", {}, keys(c)), h("dd", {}, c.title)])), []);
}

// isEnter is false for the Enter with which an input method settles its text. Safari tells that only by the code.
export const isEnter = (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;

// On a keyboard for another script, a key counts as the one in its place on an English one.
function keyOf(event) {
  if (/^[ -~]+$/.test(event.key) && event.key !== "Process") return event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.code === "Slash") return event.shiftKey ? "?" : "/";
  return event.code.replace(/^(Key|Digit)/, "").toLowerCase();
}

// A menu that kept the focus after a click would take the next key for a choice.
let pointing = false;
addEventListener("pointerdown", () => (pointing = true));
addEventListener("change", ({ target }) => pointing && target.matches("select") && target.blur(), true);

// What is typed before a box has opened is text for it. As commands, it would accept and undo at random.
let early;
addEventListener("focusin", ({ target }) => {
  const typed = early;
  if (!target.matches("input, textarea")) return;
  early = undefined;
  if (typed) queueMicrotask(() => document.execCommand("insertText", false, typed));
});

addEventListener("keydown", (event) => {
  pointing = false;
  if (event.key === "Escape" && event.target.matches?.("select")) event.target.blur();
  const busy = event.target.closest?.("input, textarea, select") || document.querySelector("dialog[open]");
  if (busy || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Enter" && event.target.closest("button, a, summary")) return;
  if (early !== undefined) {
    if (event.key.length === 1 && !event.repeat) early += event.key;
    return event.preventDefault();
  }
  const key = keyOf(event);
  const command = commands.find((c) => c.keys.includes(key));
  if (!command) return;
  event.preventDefault();
  if (event.repeat && !command.repeats) return;
  if (!command.types) return command.run(key);
  early = "";
  command.run(key).finally(() => (early = undefined));
});
