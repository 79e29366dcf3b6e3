// Shows the view that the address names, and keeps it in step with the folder.
import { byID, fill } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";
import { toast } from "../lib/messages.js";
import { onRoute, param } from "../lib/route.js";
import { folder, watch } from "../lib/state.js";
import { header } from "./header.js";
import { views } from "./views/index.js";

let name, view;

function render() {
  const wanted = views.find((v) => v.name === param("view")) ?? views[0];
  if (wanted.name !== name) {
    name = wanted.name;
    view = wanted.open();
    fill(byID("view"), view.element);
    document.title = `${wanted.title} · ${folder.name}`;
    bindKeys(view.commands ?? []);
  }
  header(name);
  return view.show();
}

async function look({ rebuilt, revised }) {
  if (!view) await render();
  else if (rebuilt || revised) await (view.refresh ?? view.show)(rebuilt);
  if (rebuilt) toast("New files were published, and the page now shows them.");
  header(name);
  view.tick?.();
}

addEventListener("unhandledrejection", (event) => toast(event.reason.message, { failed: true }));
addEventListener("saved", () => header(name));
onRoute(render, () => view?.leave?.() ?? true);
watch("corrections.jsonl", look);
