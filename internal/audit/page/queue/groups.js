import { get } from "../../lib/api.js";
import { dialog, primary } from "../../lib/dialog.js";
import { columnHeads, count, h } from "../../lib/dom.js";
import { link } from "../../lib/route.js";
import { folder } from "../../lib/state.js";
import { source } from "../common/languages.js";
import { save } from "../common/save.js";
import { text } from "../common/text.js";
import { query } from "./filters.js";
import { riskDot } from "./marks.js";

export function acceptAll(filter, total) {
  const seen = { count: total, build: folder.build };
  const submit = () => save("accept", seen, { query: filter, says: (saved) => `Accepted ${count(saved.entries, "segment")}` });
  const says = "This vouches for each one that is open: its flags go, its risk becomes 0, and later builds keep its text. One undo takes it all back.";
  return dialog(`Accept ${count(total, "segment")}?`, h("p", {}, says), [primary("Accept all")], { submit });
}

export async function groupsOf(by, changed) {
  const groups = await get("groups", query({ group: by }));
  const row = (group) => {
    const filter = query({ [by]: group.name });
    return h("tr", {},
      h("th", { scope: "row" }, link(filter, {}, h("bdi", {}, group.name))),
      h("td", { class: "figure" }, group.count.toLocaleString("en")),
      h("td", {}, riskDot(group.worst)),
      by === "cause" && h("td", { class: "muted" }, text(source().tag, group.worst.source)),
      h("td", {}, text(group.worst.lang, group.worst.translation)),
      h("td", {}, h("button", { "aria-label": `Accept all of ${group.name}`, onclick: async () => (await acceptAll(filter, group.count)) && changed() }, "Accept all")));
  };
  const heads = [by === "cause" ? "Cause" : "Repeated text", "Segments", "Worst risk", by === "cause" && "Its source", "Its translation", "Action"].filter(Boolean);
  return h("div", { class: "sheet" }, groups.length === 0
    ? h("p", { class: "empty" }, "No group has these filters.")
    : h("table", { class: "card data groups" }, columnHeads(heads), h("tbody", {}, groups.map(row))));
}
