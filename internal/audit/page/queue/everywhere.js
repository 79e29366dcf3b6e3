// Corrects a key or a name in all the segments that have it, or in those chosen.
import { post } from "../../lib/api.js";
import { dialog, primary } from "../../lib/dialog.js";
import { count, debounce, field, fill, h, latest } from "../../lib/dom.js";
import { isEnter } from "../../lib/keys.js";
import { source } from "../common/languages.js";
import { save } from "../common/save.js";
import { difference, sentence } from "../common/text.js";
import { textBox } from "../common/typing.js";
import { touchList } from "./touches.js";

// guess takes a hypothesis to be about its table's title, and any other text to be the name itself.
function guess(item, typed) {
  const { title } = item.table;
  if (item.kind !== "hypothesis") return { source: item.source, text: typed ?? item.translation, was: "" };
  const [was, now] = typed ? difference(item.translation, typed).map((span) => span.text) : ["", ""];
  const named = item.source.includes(title.source.trim());
  return { source: named ? title.source : "", text: now || (named ? title.translation : ""), was };
}

// saveHere, if given, saves a text in the open segment alone.
export function everywhere(item, typed, saveHere) {
  const [action, start] = [item.kind === "key" ? "key" : "name", guess(item, typed)];
  const boxes = {
    source: textBox(source().tag, start.source.trim(), { name: "source", required: true, readonly: action === "key" }),
    text: textBox(item.lang, start.text.trim(), { name: "text", required: true, autofocus: true }),
    was: textBox(item.lang, start.was.trim(), { name: "was" }),
  };
  const term = () => ({ lang: item.lang, action, source: boxes.source.read(), text: boxes.text.read(), was: boxes.was.read().split("|") });
  const [apply, doubts] = [primary("Apply"), h("ul", { class: "doubts", "aria-live": "polite" })];
  const always = h("input", { type: "checkbox", name: "always", checked: true });
  const touches = touchList(item, (chosen, all) => {
    apply.textContent = `Apply to ${count(chosen, "segment")}`;
    always.disabled = !all;
  });
  const fetchReach = latest(async (asked) => ({ asked, ...(await post("reach", asked)) }));
  let reach;

  async function look() {
    const found = await fetchReach(term());
    if (!found) return;
    reach = found;
    fill(doubts, reach.doubts?.map((doubt) => h("li", {}, sentence(doubt))));
    touches.show(reach.touches);
  }

  const isWhole = () => boxes.source.read() === item.source.trim();

  // Only what has been shown is applied.
  async function submit(choice) {
    if (choice === "here") return saveHere(isWhole() && boxes.text.read() || typed);
    if (JSON.stringify(reach?.asked) !== JSON.stringify(term())) return look().then(() => false);
    const chosen = touches.chosen();
    const spread = { ...reach.asked, seen: reach.seen, chosen, always: always.checked && !always.disabled };
    return save("spread", spread, { says: `Corrected “${spread.source}” in ${count(chosen.length, "segment")}`, at: { lang: item.lang, id: item.id } })
      .catch((error) => look().then(() => Promise.reject(error)));
  }

  const lookSoon = debounce(look, 150);
  for (const box of Object.values(boxes)) {
    box.addEventListener("input", lookSoon);
    box.addEventListener("keydown", (event) => isEnter(event) && (event.preventDefault(), event.repeat || apply.click()));
  }
  // Selecting a spelling in the list saves typing it, in a script that the keyboard may lack.
  touches.element.addEventListener("pointerup", ({ target }) => {
    const selected = getSelection().toString().trim();
    if (action === "key" || !selected || !target.closest(".was")?.textContent.includes(selected)) return;
    boxes.was.write([boxes.was.read(), selected].filter(Boolean).join(" | "));
    look();
  });
  const closed = dialog(`Fix a ${action === "key" ? "key" : "name or term"} everywhere`, [
    h("div", { class: "fields" }, field("In the source", boxes.source), field("Should read", boxes.text), action === "name" && field("Other spellings to replace, with | between", boxes.was)),
    doubts, touches.element,
    h("label", { class: "option" }, always, "Make it a rule, which also reaches splits added later (only if all are chosen)"),
  ], [apply, saveHere && h("button", { value: "here", formnovalidate: true }, "Only this segment")], { wide: true, submit });
  boxes.text.select();
  look();
  return closed;
}
