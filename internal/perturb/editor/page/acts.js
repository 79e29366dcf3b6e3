// What a person can do to the selected item. A dialog acts on the table as it was when it opened.
import { dialog, primary } from "../lib/dialog.js";
import { field, h, when } from "../lib/dom.js";
import { isEnter } from "../lib/keys.js";
import { toast } from "../lib/messages.js";
import { folder, reviewer } from "../lib/state.js";
import { hypothesis, nowhere, save, send, state, tableOf } from "./state.js";

// A textarea keeps a value's line breaks, which an input would drop.
function textField(label, text = "") {
  const onkeydown = (event) => {
    if (!isEnter(event)) return;
    event.preventDefault();
    input.form.querySelector(".primary").click();
  };
  const input = h("textarea", { required: true, dir: "auto", onkeydown, onfocus: () => input.select() }, text);
  return Object.assign(field(label, input), { text: () => input.value.trim() });
}

const ask = (title, content, submit) => dialog(title, content, [primary("Save")], { submit });

export function edit() {
  const [at, table] = [state.at, tableOf(state.at)];
  const row = table.rows[at.row];
  const [name, text] = hypothesis() ? ["Hypothesis", hypothesis().text] : at.value >= 0 ? [row.key, row.values[at.value].text] : row ? ["Key", row.key] : ["Title", table.title];
  const input = textField(name, text);
  return ask(`Edit ${table.id}`, input, () => input.text() === text.trim() || save({ verb: "edit", at, text: input.text() }));
}

export function addValue() {
  const row = tableOf(state.at).rows[state.at.row];
  const at = state.at.value < 0 ? { ...state.at, value: row.values.length - 1 } : state.at;
  const input = textField(row.key);
  return ask("Add a value", input, () => save({ verb: "add-value", at, text: input.text() }, { ...at, value: at.value + 1 }));
}

export function addRow() {
  const [at, key, value] = [state.at, textField("Key"), textField("Value")];
  return ask("Add a row", [key, value], () => save({ verb: "add-row", at, key: key.text(), text: value.text() }, { ...at, ...nowhere, row: at.row + 1 }));
}

export function addHypothesis() {
  const [at, input] = [state.at, textField("Hypothesis")];
  return ask("Add a hypothesis", input, () => save({ verb: "add-hypothesis", at, text: input.text() }, { ...at, ...nowhere, hypothesis: Infinity }));
}

export async function put(at = state.at) {
  const from = state.held;
  state.held = null;
  const [rows, within] = [tableOf(at).rows, from.copy === at.copy];
  // What was moved is selected next. It follows `at`, unless it left a gap before that or replaces a row.
  const replaced = within ? -1 : rows.findIndex((row) => row.key === tableOf(from).rows[from.row]?.key);
  const lands = from.value >= 0 ? { value: at.value + (within && from.row === at.row && from.value <= at.value ? 0 : 1) }
    : { value: -1, row: replaced >= 0 ? replaced : at.row + (within && from.row <= at.row ? 0 : 1) };
  await save({ verb: "move", at, from }, { ...at, ...lands });
}

const explained = {
  "table-flip": "Table changed, to flip it", "hypothesis-flip": "Text changed, to flip it", "true-lure": "True information as a lure",
  prompted: "Original used as a prompt", new: "Wholly new", other: "Other",
};

export function markRows() {
  const [at, { text, relevant, strategies }] = [state.at, hypothesis()];
  const boxes = (legend, values, chosen, names = {}) => h("fieldset", { class: "marks" }, h("legend", {}, legend),
    values.map((value) => h("label", { class: "option" }, h("input", { type: "checkbox", value, checked: chosen?.some((one) => one.trim() === value.trim()) }), names[value] ?? value)));
  const rows = boxes("The rows that it rests on", [...new Set(tableOf(at).rows.map((row) => row.key))], relevant);
  const ways = boxes("How it was made", folder.strategies, strategies, explained);
  const checked = (set) => [...set.querySelectorAll(":checked")].map((box) => box.value);
  return ask("Rows and strategies", [h("p", { dir: "auto" }, text), rows, ways], () => save({ verb: "mark", at, relevant: checked(rows), strategies: checked(ways) }));
}

async function withdraw(edit) {
  await send("undo", { text: edit.id });
  toast(`Undone: ${edit.what}`);
}

export function undo() {
  const last = state.family.history.find((edit) => edit.by === reviewer());
  if (!last) return toast("You have no edit of this table to undo.");
  if (!last.undoable) throw new Error("Someone has built on your last edit. Undo theirs first, in the history.");
  return withdraw(last);
}

export function showHistory() {
  const { history } = state.family;
  const line = (edit) => h("tr", {}, h("td", { class: "nowrap" }, when(edit.at)), h("td", {}, edit.by), h("td", {}, edit.copy), h("td", { class: "text" }, edit.what),
    h("td", {}, edit.undoable && h("button", { class: "small", value: edit.id }, "Undo")));
  const content = history.length ? h("table", { class: "edits" }, history.map(line)) : h("p", { class: "empty" }, "Nobody has edited these copies.");
  return dialog("History of this table", content, [], { wide: true, submit: (id) => withdraw(history.find((edit) => edit.id === id)) });
}
