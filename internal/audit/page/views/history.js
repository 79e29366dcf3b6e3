import { get } from "../../lib/api.js";
import { chip, columnHeads, fill, h, when } from "../../lib/dom.js";
import { link } from "../../lib/route.js";
import { source, tag } from "../common/languages.js";
import { withdraw } from "../common/save.js";
import { text } from "../common/text.js";

export function describe(e) {
  const given = (verb) => [verb, " ", h("q", {}, text(e.lang, e.text ?? ""))];
  const rule = () => given([`ruled that the ${e.action} `, h("q", {}, text(source().tag, e.source)), " reads"]);
  return {
    accept: () => given("accepted"), edit: () => given("wrote"), patch: () => given("replaced a name:"), key: rule, name: rule,
    exclude: () => "excluded the example", relabel: () => ["relabelled it ", chip(e.label, "note")],
    dismiss: () => `dismissed ${e.flag}`, comment: () => ["commented ", h("q", {}, h("bdi", {}, e.note))],
  }[e.action]();
}

const heads = ["When", "Who", "Segment", "Decision", "Action"];
const table = (rows) => h("table", { class: "card data" }, columnHeads(heads), h("tbody", {}, rows));

export function historyView() {
  const element = h("div", { class: "sheet" });
  const row = (act, gone) => h("tr", { class: act.undone && "undone" },
    h("td", { class: "muted nowrap" }, when(act.at)),
    h("td", {}, h("bdi", {}, act.by)),
    h("td", { class: "nowrap" }, gone ? `${act.lang} ${act.segment ?? "everywhere"}` : act.segment ? link({ lang: act.lang, id: act.segment, status: "all" }, {}, `${act.lang} ${act.segment}`) : link({ lang: act.lang, q: act.source, status: "all" }, {}, `${act.lang} everywhere`)),
    h("td", {}, describe(act), " ", act.entries > 1 && chip(`+${(act.entries - 1).toLocaleString("en")} more`), " ", act.stale && chip("stale", "warn"),
      act.segment && act.source && h("div", { class: "muted" }, text(source().tag, act.source))),
    h("td", {}, act.undone ? chip("undone") : h("button", { class: "small", onclick: () => withdraw(act.id, !gone).then(show) }, "Undo")));
  async function show() {
    const [acts, gone] = await Promise.all(["history", "gone"].map((path) => get(path, { lang: tag() })));
    fill(element,
      gone.length > 0 && [h("h2", {}, "Decisions on what the dataset no longer has"), table(gone.map((act) => row(act, true)))],
      h("h2", {}, "Latest decisions"),
      acts.length === 0 ? h("p", { class: "card empty" }, "No one has decided anything in this language yet.") : table(acts.map((act) => row(act))));
  }
  return { element, show };
}
