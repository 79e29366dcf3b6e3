// Edits a text in its place. A text that is questioned takes a second Enter.
import { get, post } from "../../lib/api.js";
import { byID, debounce, fill, h, latest } from "../../lib/dom.js";
import { isEnter } from "../../lib/keys.js";
import { toast } from "../../lib/messages.js";
import { sentence, text } from "../common/text.js";
import { textBox } from "../common/typing.js";
import { decide } from "./commands.js";
import { everywhere } from "./everywhere.js";

// item is the open segment, or its source. A picked text is saved at once unless it is questioned.
export function edit(queue, item, picked) {
  const isSource = item.lang !== queue.item.lang;
  const place = byID(isSource ? "source" : "translation");
  const [before, original] = [[...place.childNodes], item.translation.trim()];
  const box = textBox(item.lang, picked ?? original, { id: "editor", "aria-label": isSource ? "Source" : "Translation", "aria-describedby": "doubts" });
  const doubts = h("ul", { id: "doubts", class: "doubts", "aria-live": "polite" });
  const crossed = h("ul", { id: "crossed", class: "doubts", "aria-live": "assertive" });
  const saveButton = h("button", { class: "primary", onclick: submit });
  const ask = (value) => post("check", { lang: item.lang, id: item.id, text: value });
  const askLatest = latest(ask);
  // questioned is the text for which the person has been asked "are you sure".
  let [questioned, saving] = [undefined, false];

  const label = () => fill(saveButton, questioned === box.read() ? "Save anyway " : "Save ", h("kbd", {}, "Enter"));
  const list = (found) => found && fill(doubts, found.map((doubt) => h("li", {}, sentence(doubt))));
  const check = debounce(async () => box.isConnected && list(await askLatest(box.read())), 200);

  function close() {
    queue.editor = undefined;
    fill(place, before);
    byID("list")?.focus({ preventScroll: true });
  }

  async function submit() {
    const value = box.read();
    if (saving) return;
    try {
      saving = true;
      if (questioned !== value && list(await ask(value)).children.length > 0) {
        questioned = value;
        return label();
      }
      if (await reachesOthers(value)) return await spread();
      await saveHere(value);
      close();
      await (isSource ? queue.reload() : queue.advance(item));
    } catch (error) {
      if (!error.changed) throw error;
      // What was typed stays, beside what it would now replace.
      item = await get("item", { lang: item.lang, id: item.id });
      fill(crossed, h("li", {}, error.message), h("li", {}, "It now reads: ", text(item.lang, item.translation)));
      questioned = value;
      label();
    } finally {
      saving = false;
    }
  }

  const saveHere = (value) => decide(item, { action: "edit", text: value }, isSource ? "Corrected the source of" : "Corrected");

  // A new key or title is seldom meant for one place, so the others are shown first.
  async function reachesOthers(value) {
    if (!["key", "title"].includes(item.kind) || value === original || crossed.firstChild) return false;
    const { touches } = await post("reach", { lang: item.lang, action: item.kind === "key" ? "key" : "name", source: item.source, text: value });
    return touches.some((t) => t.id !== item.id && t.after !== t.translation);
  }

  async function spread() {
    if (!(await everywhere(item, box.read(), saveHere))) return;
    close();
    await queue.reload();
    if (!isSource) await queue.advance(item);
  }

  box.addEventListener("input", () => label() && check());
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) close();
    if (!isEnter(event)) return;
    event.preventDefault();
    if (!event.repeat) event.ctrlKey || event.metaKey ? spread() : submit();
  });
  queue.editor = {
    // leave closes the editor, unless that would lose what was typed.
    leave() {
      if (box.read() === original || !box.isConnected) close();
      else toast("Save your edit with Enter, or drop it with Escape.", { failed: true }), box.focus();
      return !queue.editor;
    },
  };
  fill(place, box, doubts, crossed, h("div", { class: "buttons" }, label(),
    h("button", { onclick: spread }, "Everywhere… ", h("kbd", {}, "Ctrl Enter")), h("button", { class: "quiet", onclick: close }, "Cancel ", h("kbd", {}, "Esc"))),
    isSource && h("p", { class: "muted" }, "This reaches every language. The next build translates it anew."));
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  if (picked) return submit();
}

addEventListener("beforeunload", (event) => byID("editor") && event.preventDefault());
