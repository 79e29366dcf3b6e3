// Puts the editor together, and keeps it in step with the folder.
import { byID, chip, fill, h, select } from "../lib/dom.js";
import { brand, help, signature } from "../lib/header.js";
import { bindKeys } from "../lib/keys.js";
import { toast } from "../lib/messages.js";
import { folder, watch } from "../lib/state.js";
import { commands, turn } from "./commands.js";
import { familyID, hypothesis, inTurn, open, reload, state, tableOf } from "./state.js";
import { draw, focus, provenance } from "./tables.js";

const applies = (command) => !command.when || command.when();
const [picker, progress] = [h("span"), h("span", { id: "progress", class: "muted" })];
const tools = h("div", { id: "tools", class: "buttons", role: "toolbar", "aria-label": "Actions on the selected item" });
const about = h("footer", { id: "about", class: "muted" });
const who = signature();

// What is typed before a dialog has opened is meant for it, and must not run as commands after it.
let asking = false;

async function run(command, key) {
  if (asking) return;
  asking = command.asks;
  await inTurn(async () => {
    if (applies(command)) await command.run(key);
    else if (!state.at.revision && key !== "Escape") toast("The original cannot be changed. Go to a copy with →.");
    focus();
  });
  if (command.asks) asking = false;
}

function start() {
  const arrow = (by, sign, name) => h("button", { "aria-label": name, title: name, onclick: () => inTurn(() => turn(by)) }, sign);
  document.title = `Counterfactuals · ${folder.name}`;
  fill(byID("top"), brand(), arrow(-1, "‹", "Previous table"), picker, arrow(1, "›", "Next table"),
    h("span", { class: "spacer" }), progress, who, help());
  byID("top").after(tools);
  byID("view").after(about);
  bindKeys(commands().map((command) => ({ ...command, run: (key) => run(command, key) })));
}

function drawHeader() {
  const sum = (part) => state.tables.reduce((total, t) => total + t[part], 0);
  const done = sum("all") - sum("open");
  who.show();
  fill(progress, h("progress", { max: sum("all"), value: done, "aria-hidden": "true" }), ` ${done.toLocaleString("en")} of ${sum("all").toLocaleString("en")} labelled`);
  if (picker.contains(document.activeElement)) return;
  const options = state.tables.map((t) => [t.id, `${t.title} (${t.id})${t.open ? "" : " ✓"}`]);
  fill(picker, select({ "aria-label": "Table", onchange: ({ target }) => inTurn(() => open(target.value)) }, options, familyID()));
}

function describe() {
  const { label, unconfirmed, changed } = hypothesis() ?? {};
  const value = tableOf(state.at).rows[state.at.row]?.values[state.at.value];
  if (state.held) return "Picked up. Select the item that it is to follow, and press v.";
  if (!state.at.revision) return "The original cannot be changed. Its values and rows can be dragged, or picked up, into a copy.";
  if (value) return `This value: ${provenance(value)}`;
  if (label) return "This label is exported. It is withheld again if a row changes that it may rest on.";
  if (hypothesis()) return `${changed ? `Changed: ${changed.join(", ")}. ` : ""}${unconfirmed ? "Its label" : "It"} waits for you: ${folder.labels.slice(0, 9).map((one, i) => `${i + 1} gives ${one}`).join(", ")}.`;
  return "Move with the arrow keys. Every edit is saved at once.";
}

function drawTools() {
  const button = (c) => h("button", { onclick: () => run(c, c.keys[0]) }, c.button, h("kbd", {}, c.keys[0]));
  fill(tools, commands().filter((c) => c.button && applies(c)).map(button));
  fill(about, h("span", {}, describe()), chip("as in the original"), chip("swapped", "note"), h("i", {}, chip("by a person", "good")));
}

async function look({ revised }) {
  if (revised || !state.family) await inTurn(reload);
  if (!tools.isConnected) start();
}

addEventListener("shown", () => (draw(), drawHeader()));
addEventListener("saved", drawHeader);
addEventListener("selected", drawTools);
watch("edits.jsonl", look);
