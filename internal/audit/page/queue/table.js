// The open segment's whole table beside its source, and the hypotheses that rest on it.
import { chip, columnHeads, h } from "../../lib/dom.js";
import { language, source } from "../common/languages.js";
import { text } from "../common/text.js";
import { level } from "./marks.js";

export function labelOf(cell) {
  if (!cell.example) return null;
  const own = cell.flags?.includes("excluded") ? "excluded" : cell.own_label;
  return own === cell.label ? own && chip(own) : [cell.label && h("s", {}, chip(cell.label)), " ", chip(own, "note")];
}

export function tableView(item, open) {
  const { table } = item;
  const current = (cell) => cell.id === item.id;
  const from = (cell) => h("div", { class: `cell ${current(cell) ? "current" : ""}` }, text(source().tag, cell.source));
  const to = (cell) => h("button", {
    class: `cell ${current(cell) ? "current" : ""} ${cell.open ? level(cell.risk).replace("good", "") : "good"}`,
    "aria-current": current(cell) && "true", title: [cell.id, cell.review, ...(cell.flags ?? [])].filter(Boolean).join(" · "), onclick: () => open(cell),
  }, text(cell.lang, cell.translation));
  const rows = [...Map.groupBy(table.cells ?? [], (cell) => cell.row)];
  const names = [source().name, language(item.lang).name];
  return [
    h("section", { class: "card context", "aria-label": "Its table" }, table.relational ? grids(table, rows, from, to, item) : infobox(table, rows, names, from, to)),
    table.hypotheses && h("section", { class: "card context" }, h("table", { class: "hypotheses", "aria-label": "Hypotheses" },
      columnHeads([`Hypotheses in ${names[0]}`, names[1], "Label"]),
      h("tbody", {}, table.hypotheses.map((cell) => h("tr", {}, h("td", {}, from(cell)), h("td", {}, to(cell)), h("td", {}, labelOf(cell))))))),
  ];
}

// An infobox's two sides share a line for each value, so that they stay level.
function infobox(table, rows, names, from, to) {
  const wide = (cell, name) => h("tr", { class: name }, [from, to].map((side) => h("td", { colspan: 2, class: side === to && "second" }, side(cell))));
  const sides = [[from, source().rtl], [to, language(table.title.lang).rtl]];
  const inOrder = (rtl, ...pair) => (rtl ? pair.reverse() : pair);
  const row = ([, [key, ...values]]) => (values.length ? values : [null]).map((value, i) => h("tr", { class: i > 0 && "more" }, sides.map(([side, rtl], n) => {
    const pair = inOrder(rtl, h(i ? "td" : "th", { scope: !i && "row" }, !i && side(key)), h("td", {}, value && side(value)));
    pair[0].classList.toggle("second", n === 1);
    return pair;
  })));
  return h("table", { class: "infobox" },
    h("colgroup", {}, sides.map(([, rtl]) => inOrder(rtl, h("col", { class: "key" }), h("col")))),
    h("thead", {}, h("tr", {}, [`Table in ${names[0]}`, names[1]].map((name) => h("th", { colspan: 2, scope: "colgroup", class: name === names[1] && "second" }, name)))),
    h("tbody", {}, wide(table.title, "title"), rows.map(row), table.notes?.map((cell) => wide(cell))));
}

function grids(table, rows, from, to, item) {
  const byRow = new Map(rows);
  const lines = Array.from({ length: (rows.at(-1)?.[0] ?? -1) + 1 }, (_, row) => byRow.get(row) ?? []);
  const grid = (side, tag) => h("div", { dir: language(tag).rtl ? "rtl" : "ltr", tabindex: 0 },
    table.title.source.trim() && h("div", { class: "title" }, side(table.title)),
    h("table", { class: "grid", "aria-label": language(tag).name }, h("tbody", {}, lines.map((cells) =>
      h("tr", {}, cells.map((cell) => h(cell.kind === "key" && cell.source.trim() ? "th" : "td", { rowspan: cell.rows, colspan: cell.columns }, cell.source.trim() && side(cell))))))),
    table.notes?.map(side));
  return h("div", { class: "grids" }, grid(from, source().tag), grid(to, item.lang));
}
