import { debounce, fill, h } from "../../lib/dom.js";
import { isEnter } from "../../lib/keys.js";
import { go, param, params } from "../../lib/route.js";
import { folder } from "../../lib/state.js";
import { tag } from "../common/languages.js";
import { scoreNames } from "./marks.js";

const statuses = ["accepted", "corrected", "patched", "commented", "excluded", "relabelled", "stale", "conflict", "outdated"];
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const named = (first, names) => [["", first], ...(names ?? []).map((name) => [name, name])];

function flags() {
  const shown = folder.languages.filter((l) => tag() === "all" || l.tag === tag());
  return [...new Set(shown.flatMap((l) => l.flags ?? []))].sort();
}

const menus = {
  status: () => [["", "Open"], ["all", "Any status"], ...statuses.map((s) => [s, capital(s)])],
  split: () => named("Any split", folder.splits),
  kind: () => named("Any kind", ["title", "key", "value", "hypothesis"]),
  category: () => named("Any category", folder.categories),
  flag: () => named("Any flag", flags()),
  score: () => named("risk", scoreNames),
  group: () => [["", "No groups"], ["cause", "Group by cause"], ["text", "Group by text"]],
};

// query is the filter, as the server takes it.
export function query(changes) {
  const { view, id, in: _, group, ...filter } = params();
  return { ...filter, lang: tag(), ...changes };
}

export function filterBar() {
  const set = (name, value, options) => go({ [name]: value, id: "", in: "" }, options);
  const menu = (name) => h("select", { name, "aria-label": capital(name), onchange: (e) => set(name, e.target.value) });
  const box = (name, attributes) => {
    const apply = () => input.isConnected && input.value !== param(name) && set(name, input.value, { replace: Boolean(param(name)) });
    const onkeydown = (event) => (isEnter(event) || event.key === "Escape") && input.blur();
    const input = h("input", { name, oninput: debounce(apply, 120), onchange: apply, onkeydown, ...attributes });
    return input;
  };
  const bound = (name) => box(name, { type: "number", step: "any", placeholder: name, "aria-label": `Score, ${name}` });
  const search = box("q", { type: "search", dir: "auto", placeholder: "Search text or id  /", "aria-label": "Search" });
  const narrowed = h("span", { class: "narrowed" });
  const element = h("div", { class: "filters", role: "search" },
    search, ["status", "split", "kind", "category", "flag"].map(menu),
    h("span", { class: "range" }, menu("score"), bound("min"), bound("max")), menu("group"), narrowed);

  function show() {
    for (const control of element.querySelectorAll("[name]")) {
      const [options, value] = [menus[control.name]?.(), param(control.name)];
      if (options && !options.some(([own]) => own === value)) options.push([value, value]);
      if (options && options.join() !== control.dataset.options) {
        fill(control, options.map(([own, text]) => h("option", { value: own }, text))).dataset.options = options.join();
      }
      if (options || control !== document.activeElement) control.value = value;
      control.classList.toggle("set", value !== "");
    }
    const chosen = ["cause", "text"].filter(param);
    if (narrowed.dataset.chosen === chosen.map(param).join()) return;
    narrowed.dataset.chosen = chosen.map(param).join();
    fill(narrowed, chosen.map((name) => h("button", { class: "set", title: "Remove this filter", onclick: () => set(name, "") }, `${name}: `, h("bdi", {}, param(name)), " ✕")));
  }
  return { element, show, focus: () => search.select() };
}
