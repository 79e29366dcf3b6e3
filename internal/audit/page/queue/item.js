// The open segment.
import { chip, h, when } from "../../lib/dom.js";
import { language, source } from "../common/languages.js";
import { withdraw } from "../common/save.js";
import { sentence, text } from "../common/text.js";
import { describe } from "../views/history.js";
import { exampleOf } from "./commands.js";
import { badges, riskDot, scoreNames } from "./marks.js";
import { labelOf, tableView } from "./table.js";

export function itemView(queue, commands) {
  const { item } = queue;
  const run = (key, ...args) => () => commands.find((c) => c.keys.includes(key)).run(key, ...args);
  const spans = (side) => item.reasons.filter((reason) => reason.side === side);
  const side = (title, attributes, content) => [h("h3", {}, title), h("div", attributes, content)];
  const button = (c) => h("button", { class: c.primary && "primary", "aria-keyshortcuts": c.keys[0], onclick: run(c.keys[0]) }, c.title, " ", h("kbd", { "aria-hidden": "true" }, c.keys[0]));
  const isSource = item.lang === source().tag;
  return [
    h("article", { class: "card item", "data-id": item.id },
      h("header", {},
        h("h2", {}, [item.table.category, item.table.title.source.trim() || item.table.id, item.key].filter((part) => part?.trim()).map((part, i) => [i > 0 && h("span", { class: "muted" }, " › "), h("bdi", {}, part)])),
        badges(item), h("span", { class: "spacer" }), h("span", { class: "muted" }, `${item.kind} · ${item.id}`)),
      h("div", { class: "sides" },
        side(isSource ? "As read" : source().name, { id: "source", class: "big" }, text(source().tag, item.source, spans("source"))),
        side(language(item.lang).name, { id: "translation", class: "big" }, h("div", { ondblclick: run("e") }, text(item.lang, item.translation, spans("translation")))),
        item.back_translation != null && side("Translated back", { class: "muted" }, text(source().tag, item.back_translation)),
        exampleOf(item) && side("Label", {}, labelOf(exampleOf(item))),
        item.reasons.length + (item.dismissible?.length ?? 0) > 0 && side("Reasons", {}, reasons(item, run)),
        !isSource && side("Scores", { class: "scores" }, scores(item)),
        item.alternatives && side("Alternatives", {}, h("ul", { class: "alternatives" }, item.alternatives.map((a, i) =>
          h("li", {}, h("button", { onclick: run(String(i + 1)) }, h("kbd", {}, i + 1), text(item.lang, a.text), h("small", {}, a.from)))))),
        item.entries?.length > 0 && side("Decisions", {}, entries(item, queue))),
      h("footer", { class: "buttons" }, commands.filter((c) => !c.hidden && (c.when?.(item) ?? true)).map(button))),
    tableView(item, queue.open),
  ];
}

function reasons(item, run) {
  const flags = item.dismissible ?? [];
  const unexplained = flags.filter((flag) => !item.reasons.some((r) => r.text.startsWith(`${flag}: `)));
  return h("ul", { class: "reasons" }, [...item.reasons.map((r) => r.text), ...unexplained].map((reason) => {
    const [, name, rest] = reason.match(/^([a-z-]+)(?:: (.*))?$/s) ?? [];
    return h("li", {}, name && h("b", {}, name, " "), sentence(name ? rest ?? "" : reason), " ",
      flags.includes(name) && h("button", { class: "quiet small", onclick: run("d", name) }, "Dismiss ", h("span", { class: "unseen" }, name), name === flags[0] && h("kbd", { "aria-hidden": "true" }, "d")));
  }));
}

function scores(item) {
  const figure = (name, value) => h("span", {}, h("span", { class: "muted" }, name), " ", value);
  const changed = item.model === "corrected";
  return [
    item.risk != null && figure(item.review ? "risk before review" : "risk", riskDot(item)),
    scoreNames.filter((name) => name in item.scores).map((name) => figure(name, item.scores[name].toFixed(2))),
    h("span", { class: "muted" }, changed ? "corrected text is not scored" : item.model),
  ];
}

const verbs = { accept: "accepted this", edit: "wrote this", patch: "replaced a name in this" };

function entries(item, queue) {
  const stale = (e) => !e.action.match(/comment|key|name/) && e.source !== item.source && chip("stale", "warn");
  return h("ul", { class: "entries" }, item.entries.map((e) =>
    h("li", {}, h("b", {}, h("bdi", {}, e.by)), " ", e.segment && e.text === item.translation && e.action !== "dismiss" ? verbs[e.action] : describe(e), " ", stale(e), " ", h("span", { class: "muted" }, when(e.at)), " ",
      h("button", { class: "quiet small", onclick: () => withdraw(e.id, !e.segment).then(queue.reload) }, e.segment ? "Undo" : "Undo everywhere"))));
}
