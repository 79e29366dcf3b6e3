// What the page knows of the folder and of the person.
import { get } from "./api.js";
import { prompt } from "./dialog.js";
import { notice } from "./messages.js";

export const folder = {};

// A peek takes only the counts, so that the next full look still finds what has changed.
export async function readFolder({ peek = false } = {}) {
  const now = await get("overview");
  if (peek) return Object.assign(folder, { languages: now.languages });
  const changes = { rebuilt: Boolean(folder.build) && now.build !== folder.build, revised: now.revision !== folder.revision };
  Object.assign(folder, now);
  return changes;
}

// watch calls look with what has changed, every two seconds. journal names the file that holds the decisions.
export async function watch(journal, look) {
  try {
    await look(await readFolder());
    notice(folder.torn ? `Line ${folder.torn.join(", ")} of ${journal} was cut short by a crash, and is passed over.` : "");
  } catch (error) {
    notice(error.message);
  }
  setTimeout(watch, 2000, journal, look);
}

export const reviewer = () => localStorage.getItem("reviewer") ?? folder.reviewer;

export async function askName() {
  const name = await prompt("Your name", "Each decision records who made it.", reviewer());
  if (name) localStorage.setItem("reviewer", name);
}

export async function needName() {
  if (!reviewer()) await askName();
  if (!reviewer()) throw new Error("Nothing was saved, as a decision needs your name.");
  return reviewer();
}
