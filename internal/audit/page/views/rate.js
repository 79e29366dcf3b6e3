// Rating for the human score. It is blind: no score, flag, correction or other person's rating is shown.
import { get } from "../../lib/api.js";
import { fill, h, latest } from "../../lib/dom.js";
import { speak } from "../../lib/messages.js";
import { link } from "../../lib/route.js";
import { reviewer } from "../../lib/state.js";
import { language, source, tag } from "../common/languages.js";
import { save, undo } from "../common/save.js";
import { text } from "../common/text.js";

export function rateView() {
  const element = h("div", { class: "sheet narrow" });
  const fetchSitting = latest(() => get("sitting", { lang: tag(), by: reviewer() }));
  let [question, drawn] = [];

  async function rate(same) {
    const asked = question;
    if (!asked) return;
    [question, drawn] = [];
    await save("decide", { action: "rate", lang: tag(), id: asked.id, seen: asked.seen, same }, { says: same ? "Rated the same" : "Rated different" }).finally(show);
  }

  async function show() {
    if (tag() === "all" || tag() === source().tag) {
      [question, drawn] = [];
      return fill(element, h("p", { class: "empty" }, "Choose one translation above to rate it."));
    }
    const sitting = await fetchSitting();
    if (!sitting || drawn === tag() + JSON.stringify(sitting)) return;
    [question, drawn] = [sitting.next, tag() + JSON.stringify(sitting)];
    fill(element,
      h("label", { class: "sitting" }, h("progress", { value: sitting.done, max: sitting.total }), h("span", { id: "rated" }, `${sitting.done} of ${sitting.total} rated`)),
      question ? card(question) : h("p", { class: "card empty" }, "You have rated the whole sample. ", link({ view: "progress" }, {}, "See the score")));
    if (question) speak(`${question.source}. ${question.translation}`);
  }

  const commands = [
    { keys: ["y", "1"], title: "Same meaning", run: () => rate(true) },
    { keys: ["n", "0"], title: "Different", run: () => rate(false) },
    { keys: ["u"], title: "Undo", run: () => undo().then(show) },
  ];
  const card = (q) => h("article", { class: "card item", "data-id": q.id },
    h("header", {}, h("h2", {}, "Do these mean the same?"), h("span", { class: "spacer" }),
      h("bdi", { class: "muted" }, `${q.kind} in ${[q.category, q.title, q.key].filter(Boolean).join(" › ")}`)),
    h("div", { class: "sides" },
      h("h3", {}, source().name), h("div", { class: "big" }, text(source().tag, q.source)),
      h("h3", {}, language(tag()).name), h("div", { class: "big" }, text(tag(), q.translation))),
    h("footer", { class: "buttons" }, commands.map((c) => h("button", { class: c.title === "Undo" && "quiet", onclick: c.run }, c.title, " ", h("kbd", {}, c.keys[0]))),
      h("span", { class: "spacer" }), h("span", { class: "muted" }, "Any changed number or date makes them different.")));
  return { element, show, commands };
}
