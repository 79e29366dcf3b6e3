import { byID, fill, h, select } from "../lib/dom.js";
import { brand, help, signature } from "../lib/header.js";
import { go, link } from "../lib/route.js";
import { folder } from "../lib/state.js";
import { tag, unwritten } from "./common/languages.js";
import { rewrite } from "./common/save.js";
import { views } from "./views/index.js";

const [nav, picker] = [h("nav", { "aria-label": "Views" }), h("span")];
const write = h("button", { id: "rewrite", title: "Your decisions are saved already. This writes them into the Parquet files too.", onclick: () => rewrite(write) });
const who = signature(() => go({}, { replace: true }));
let drawn;

function choose({ target }) {
  go({ lang: target.value, id: "", in: "" });
  target.value = tag(); // An unsaved edit refuses the change.
}

// Redrawing only what has changed keeps the focus, and an open menu, where they are.
export function header(current) {
  if (!drawn) fill(byID("top"), brand(), nav, picker, h("span", { class: "spacer" }), write, who, help());
  who.show();
  if (!write.disabled) {
    write.hidden = unwritten() === 0;
    fill(write, "Rewrite Parquet ", h("span", { class: "count" }, unwritten().toLocaleString("en")));
  }
  const state = [current, tag(), folder.build].join();
  if (state === drawn) return;
  drawn = state;
  const [source, ...others] = folder.languages;
  const options = [...others.map((l) => [l.tag, l.name]), ["all", "All languages"], [source.tag, `${source.name} (source)`]];
  const focused = picker.contains(document.activeElement);
  fill(nav, views.map((v) => link({ view: v.name, lang: tag() }, { "aria-current": v.name === current && "page" }, v.title)));
  fill(picker, select({ id: "lang", "aria-label": "Language", onchange: choose }, options, tag()));
  if (focused) picker.firstChild.focus();
}
