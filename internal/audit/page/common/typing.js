import { h } from "../../lib/dom.js";
import { runs, tongue } from "./text.js";

const isolates = /[\u2066\u2069]/g;

// textBox gives a box for a language's text. A box can hold no markup, so in right-to-left text it
// keeps ranges in order with invisible isolates, which read() leaves out again.
export function textBox(tag, value, attributes) {
  const box = h("textarea", { ...tongue(tag), rows: 1, ...attributes });
  const isolating = box.dir === "rtl" && !value.match(isolates);
  const plain = (text) => (isolating ? text.replace(isolates, "") : text);
  const shown = (text) => (isolating ? text.replace(runs, "\u2066$&\u2069") : text);
  const reisolate = (event) => {
    const wanted = shown(plain(box.value));
    if (event.isComposing || wanted === box.value) return;
    let [caret, left] = [0, plain(box.value.slice(0, box.selectionStart)).length];
    for (; left > 0; caret++) if (plain(wanted[caret])) left--;
    box.value = wanted;
    box.setSelectionRange(caret, caret);
  };
  // A key that deletes steps over an isolate, which would only come back.
  box.addEventListener("keydown", ({ key, isComposing }) => {
    const [at, step] = [box.selectionStart, { Backspace: -1, Delete: 1 }[key]];
    if (isolating && step && !isComposing && at === box.selectionEnd && box.value[at + Math.min(step, 0)]?.match(isolates)) box.setSelectionRange(at + step, at + step);
  });
  box.addEventListener("input", reisolate);
  box.addEventListener("compositionend", reisolate);
  box.value = shown(value);
  return Object.assign(box, { read: () => plain(box.value).trim(), write: (text) => (box.value = shown(text)) });
}
