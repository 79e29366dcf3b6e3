// What can be done to the open segment. Each command is a key and a button.
import { get } from "../../lib/api.js";
import { dialog, primary, prompt } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { folder } from "../../lib/state.js";
import { source } from "../common/languages.js";
import { save } from "../common/save.js";
import { edit } from "./editor.js";
import { everywhere } from "./everywhere.js";

export const exampleOf = (item) => item.table.hypotheses?.find((cell) => cell.id === item.id && cell.example);

export function decide(item, decision, says) {
  const at = { lang: item.lang, id: item.id };
  return save("decide", { ...at, seen: item.seen, ...decision }, { says: `${says} ${item.id}`, at });
}

export function itemCommands(queue) {
  const translated = (item) => item.lang !== source().tag;
  const labelled = (item) => translated(item) && Boolean(exampleOf(item));
  const advancing = async (item, act) => (await act) && queue.advance(item);
  const isSettled = (item) => ["accepted", "corrected"].includes(item.review) && !item.flags;
  const commands = [
    { keys: ["a"], title: "Accept", primary: true, run: (item) => (isSettled(item) ? queue.advance(item) : advancing(item, decide(item, { action: "accept" }, "Accepted"))) },
    { keys: ["e", "Enter"], title: "Edit", types: true, run: (item) => edit(queue, item) },
    { keys: [..."123456789"], shown: "1–9", title: "Pick an alternative", hidden: true, run: (item, key) => pick(item, item.alternatives?.[key - 1]) },
    { keys: ["f"], title: "Fix everywhere", types: true, run: (item) => advancing(item, everywhere(item).then((done) => done && queue.reload().then(() => true))) },
    { keys: ["d"], title: "Dismiss the first flag", hidden: true, run: (item, _, flag = item.dismissible?.[0]) => flag && dismiss(item, flag) },
    { keys: ["c"], title: "Comment", types: true, run: (item) => comment(item).then((done) => done && queue.reload()) },
    { keys: ["s"], title: "Correct source", types: true, when: translated, run: async (item) => edit(queue, await get("item", { lang: source().tag, id: item.id })) },
    { keys: ["l"], title: "Relabel", when: labelled, run: (item) => advancing(item, relabel(item)) },
    { keys: ["x"], title: "Exclude", when: labelled, run: (item) => advancing(item, decide(item, { action: "exclude" }, "Excluded")) },
  ];
  const pick = (item, alternative) => alternative && edit(queue, item, alternative.text);
  const dismiss = (item, flag) => decide(item, { action: "dismiss", flag }, `Dismissed ${flag} on`).then(queue.reload);
  const comment = (item) => prompt("Comment", "Other reviewers see it with this segment.", "", (note) => decide(item, { action: "comment", note }, "Commented on"));

  // A key that comes while another is being carried out would fall on a segment that no one has seen.
  // One that opens a box saves nothing unseen, and so waits its turn.
  let busy;
  const guarded = (command) => async (...args) => {
    if (command.types) await Promise.allSettled([busy]).then(queue.arrived);
    if (busy || !queue.item || (queue.editor && !queue.editor.leave()) || !(command.when?.(queue.item) ?? true)) return;
    try {
      await (busy = Promise.resolve(command.run(queue.item, ...args)));
    } catch (error) {
      if (error.changed) await queue.reload();
      throw error;
    } finally {
      busy = undefined;
    }
  };
  return commands.map((command) => ({ ...command, run: guarded(command) }));
}

function relabel(item) {
  const { label: given, own_label: own } = exampleOf(item);
  const others = folder.labels?.filter((label) => label !== given);
  const choice = (label) => h("label", {}, h("input", { type: "radio", name: "label", value: label, checked: label === (others.includes(own) ? own : others[0]), required: true }), h("bdi", {}, label));
  const labels = h("fieldset", { class: "choices" }, h("legend", {}, `The label that holds in this language, in place of ${given || "none"}`),
    others?.map(choice) ?? h("input", { name: "label", value: own, required: true, "aria-label": "Label" }));
  const submit = () => decide(item, { action: "relabel", label: new FormData(labels.form).get("label") }, "Relabelled");
  return dialog("Relabel", labels, [primary("Relabel")], { submit });
}
