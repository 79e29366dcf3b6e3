// The segments that a key or a name touches, by category, each of which can be left out.
import { chip, count, fill, h } from "../../lib/dom.js";
import { source } from "../common/languages.js";
import { difference, text } from "../common/text.js";

// A long category is drawn only once it is opened.
const mostShownAtOnce = 40;

export function touchList(item, onchange) {
  const element = h("div", { class: "touches" });
  const picks = new Map();
  let touches = [];
  const isChosen = (t) => Boolean(t.after) && (picks.get(t.id) ?? (!t.own || t.id === item.id));
  const chosen = () => touches.filter(isChosen).map((t) => t.id);

  function sync() {
    for (const box of element.querySelectorAll("input")) {
      const on = box.touches.filter(isChosen).length;
      Object.assign(box, { checked: on > 0, indeterminate: on > 0 && on < box.touches.filter((t) => t.after).length });
    }
    onchange(chosen().length, touches.length > 0 && touches.every((t) => isChosen(t) || t.own || !t.after));
  }

  function checkbox(own, label) {
    const onchange = ({ target }) => (own.forEach((t) => picks.set(t.id, target.checked)), sync());
    return Object.assign(h("input", { type: "checkbox", "aria-label": label, disabled: !own.some((t) => t.after), onchange }), { touches: own });
  }

  function row(t) {
    const [was, now] = difference(t.translation, t.after || t.translation);
    return h("tr", {}, h("td", {}, checkbox([t], t.id)),
      h("td", { class: "muted" }, t.kind === "hypothesis" ? t.id : [t.kind, " of ", h("bdi", {}, t.title)], " ", t.own && chip(t.review || "decided", "good")),
      h("td", {}, text(source().tag, t.source)), h("td", { class: "was" }, text(t.lang, t.translation, [was])),
      h("td", { class: "now" }, t.after ? text(t.lang, t.after, [now]) : h("span", { class: "muted" }, "Select the name at left to replace it")));
  }

  function group([category, own]) {
    const body = h("tbody");
    const draw = () => body.firstChild || (fill(body, own.map(row)), sync());
    const open = touches.length <= mostShownAtOnce;
    const details = h("details", { open, ontoggle: draw }, h("summary", {}, h("bdi", {}, category || "No category"), " ", h("span", { class: "muted" }, count(own.length, "segment"))), h("table", { class: "data" }, body));
    if (open) fill(body, own.map(row));
    return h("div", { class: "category" }, checkbox(own, `All of ${category || "no category"}`), details);
  }

  function show(found) {
    touches = found;
    const groups = [...Map.groupBy(touches, (t) => t.category)].sort((a, b) => b[1].length - a[1].length);
    fill(element, groups.length ? groups.map(group) : h("p", { class: "empty" }, "No segment has this in its source."));
    sync();
  }
  return { element, show, chosen };
}
