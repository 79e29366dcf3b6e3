// Draws the original beside its copies.
import { byID, chip, count, fill, h, when } from "../lib/dom.js";
import { folder } from "../lib/state.js";
import { edit, put } from "./acts.js";
import { hypothesis, inTurn, placeIn, samePlace, save, state, tableOf } from "./state.js";

// items has every element that can be selected, with its place, in the order of the page.
export let items = [];

const byPerson = { 4: "moved here", 2: "edited", 1: "added" };
const differs = { 64: "split", 32: "category", 16: "table", 8: "key" };
const named = (names, bits) => Object.entries(names).filter(([bit]) => bits & bit).map(([, name]) => name).reverse();

export function provenance({ table, key, bits = 0, adjusted }) {
  const other = named(differs, bits);
  const parts = [table && `from ${key.trim()} of ${table}`, other.length && `another ${other.join(", ")}`, adjusted && "adjusted to fit", ...named(byPerson, bits)];
  return `${parts.filter(Boolean).join(" · ") || "as in the original"} (${bits.toString(2).padStart(7, "0")})`;
}

function item(name, table, where, attributes, ...children) {
  const place = placeIn(table, where);
  const movable = place.row >= 0;
  const element = h(name, {
    ...attributes, class: `item ${attributes.class}`, dir: "auto", tabindex: -1, draggable: movable && "true",
    onfocusin: () => samePlace(place, state.at) || select(place),
    ondblclick: (event) => table.revision && !event.target.closest("button") && inTurn(edit),
    ondragstart: () => (state.held = place),
    ondragend: () => inTurn(() => mark((state.held = null))),
    ondragover: (event) => state.held && table.revision && place.hypothesis < 0 && event.preventDefault(),
    ondrop: (event) => (event.preventDefault(), inTurn(() => put(place))),
  }, children);
  items.push({ place, element });
  return element;
}

function drawRow(table, { key, values }, row) {
  const tone = (v) => (v.bits & 7 ? "good" : v.bits || v.table || v.adjusted ? "note" : "");
  return h("div", { class: "row", "data-key": key.trim() },
    item("div", table, { row }, { class: "key" }, key),
    h("div", { class: "values" }, values.length === 0 && chip("no value", "bad"),
      values.map((v, value) => item("div", table, { row, value }, { class: `value ${tone(v)}`, title: table.revision && provenance(v) }, v.text))));
}

function drawHypothesis(table, one, at) {
  const button = (label) => h("button", {
    class: `small ${label === one.label ? "primary" : label === one.unconfirmed ? "was" : ""}`, tabindex: -1, "aria-pressed": String(label === one.label),
    onclick: () => inTurn(() => save({ verb: "label", at: placeIn(tableOf({ copy: table.id }), { hypothesis: at }), text: label })),
  }, label);
  const doubt = !one.label && chip(one.unconfirmed ? `was ${one.unconfirmed}, unconfirmed` : "no label", "warn");
  return item("li", table, { hypothesis: at }, { class: "hypothesis" }, one.text,
    h("div", { class: "buttons" }, table.revision ? [folder.labels.map(button), doubt] : one.label && chip(one.label),
      one.strategies?.map((name) => chip(name, "note")), one.relevant && chip(`rests on ${one.relevant.join(", ")}`)));
}

function drawConflict(table) {
  const keep = (rival) => h("button", { onclick: () => inTurn(() => save({ verb: "settle", at: placeIn(table), text: rival.id })) }, `Keep ${rival.by}’s version of `, when(rival.at), `: ${rival.what}`);
  return h("div", { class: "conflict doubts" }, "This copy was edited apart in two files. Its labels are withheld until you choose.", table.rivals.map(keep));
}

function drawTable(table) {
  const open = table.hypotheses.filter((one) => !one.label).length;
  return h("section", { class: table.revision ? "copy" : "copy original", "data-copy": table.id, "aria-label": table.id },
    h("div", { class: "card", tabindex: -1 },
      h("h2", {}, table.revision ? `Copy ${table.id}` : `Original ${table.id}`, !table.revision && state.family.category && chip(state.family.category)),
      table.rivals && drawConflict(table),
      item("div", table, {}, { class: "title" }, table.title || "(no title)"),
      table.rows.map((row, at) => drawRow(table, row, at))),
    h("div", { class: "card", tabindex: -1 },
      h("h2", {}, count(table.hypotheses.length, "hypothesis", "hypotheses"), table.revision && (open ? chip(`${open} to label`, "warn") : chip("all labelled", "good"))),
      h("ul", {}, table.hypotheses.map((one, at) => drawHypothesis(table, one, at)))));
}

export function draw() {
  const root = byID("view");
  const panes = () => [...root.querySelectorAll(".card")];
  const tops = root.querySelector(".original")?.dataset.copy === state.family.tables[0].id ? panes().map((pane) => pane.scrollTop) : [];
  items = [];
  fill(root, state.family.tables.map(drawTable));
  panes().forEach((pane, i) => (pane.scrollTop = tops[i] ?? 0));
  select(state.at);
}

export function select(place) {
  state.at = place;
  mark();
  document.querySelector(".row.changed, .row.relevant")?.scrollIntoView({ block: "nearest" });
  if (!document.querySelector("dialog[open]") && document.activeElement.tagName !== "SELECT") focus();
  dispatchEvent(new Event("selected"));
}

export const focus = () => items.find(({ place }) => samePlace(place, state.at)).element.focus();

// mark shows the selection, and the rows that bear on a selected hypothesis.
export function mark() {
  for (const { place, element } of items) {
    element.tabIndex = element.classList.toggle("selected", samePlace(place, state.at)) ? 0 : -1;
    element.classList.toggle("held", Boolean(samePlace(place, state.held)));
  }
  for (const row of document.querySelectorAll(".row")) {
    const has = (keys) => row.closest(".copy").dataset.copy === state.at.copy && Boolean(keys?.some((key) => key.trim() === row.dataset.key));
    row.classList.toggle("changed", has(hypothesis()?.changed));
    row.classList.toggle("relevant", has(hypothesis()?.relevant));
  }
}
