// Saving, and taking back. The server answers only once a decision is on disk.
import { post } from "../../lib/api.js";
import { toast } from "../../lib/messages.js";
import { needName, readFolder } from "../../lib/state.js";

const acts = () => JSON.parse(sessionStorage.getItem("acts") ?? "[]");
const keep = (all) => sessionStorage.setItem("acts", JSON.stringify(all.slice(-500)));

// save takes what to say of the act, and where in the page it was made.
export async function save(path, body, { says, at, query }) {
  const saved = await post(path, { ...body, by: await needName() }, query);
  return remember(saved, typeof says === "function" ? says(saved) : says, at);
}

export function remember(saved, says, at) {
  if (saved.act) keep([...acts(), { id: saved.act, says, at }]);
  toast(saved.act ? `${says}. Saved.` : "There was nothing to change.");
  counted();
  return saved;
}

// undo takes back this tab's last act, and gives where that was made.
export async function undo() {
  const last = acts().at(-1);
  if (!last) return toast("Nothing to undo in this tab. History has every decision.");
  keep(acts().slice(0, -1));
  try {
    await withdraw(last.id, true, `Undone: ${last.says}.`);
  } catch (error) {
    keep([...acts(), last]);
    throw error;
  }
  return last.at ?? {};
}

export async function withdraw(id, whole, says = "Undone.") {
  await post("undo", { id, whole, by: await needName() });
  toast(says);
  counted();
}

const counted = () => readFolder({ peek: true }).then(() => dispatchEvent(new Event("saved")));

export async function rewrite(button) {
  button.disabled = true;
  button.textContent = "Rewriting…";
  try {
    await post("rewrite", {});
    toast("The Parquet files now have every correction.");
  } finally {
    button.disabled = false;
    await counted();
  }
}
