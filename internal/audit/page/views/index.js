// A view's open() gives {element, show}, and may give commands (see webapp's keys.js) and refresh(rebuilt).
// show is called when the address changes, and refresh, or else show, when the folder does.
// leave() is asked before the address changes, and gives false if that would lose what was typed.
import { historyView } from "./history.js";
import { progressView } from "./progress.js";
import { queueView } from "./queue.js";
import { rateView } from "./rate.js";

export const views = [
  { name: "", title: "Queue", open: queueView },
  { name: "rate", title: "Rate", open: rateView },
  { name: "progress", title: "Progress", open: progressView },
  { name: "history", title: "History", open: historyView },
];
