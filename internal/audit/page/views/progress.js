import { get } from "../../lib/api.js";
import { columnHeads, fill, h } from "../../lib/dom.js";
import { link } from "../../lib/route.js";
import { scoreNames } from "../queue/marks.js";

const columns = {
  accepted: "accepted", corrected: "corrected", patched: "patched", excluded: "excluded", relabelled: "relabelled",
  stale: "stale", gone: "", conflicts: "conflict", outdated: "outdated",
};
const scores = ["risk", ...scoreNames];
const none = () => h("span", { class: "muted" }, "–");
const percent = (share) => (100 * share).toFixed(0);

const table = (title, heads, rows) => h("table", { class: "card data figures", "aria-label": title },
  columnHeads(heads),
  h("tbody", {}, rows.map(([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells.flat().map((cell) => h("td", {}, cell))))));

function reviewRow({ tag, name, progress: p }) {
  const reviewed = p.accepted + p.corrected;
  return [
    link({ lang: tag }, {}, name),
    h("span", { class: "meter" }, h("progress", { value: reviewed, max: p.segments, "aria-label": "Reviewed" }), `${reviewed.toLocaleString("en")} of ${p.segments.toLocaleString("en")}`),
    Object.entries(columns).map(([field, status]) => (p[field] ? link({ lang: tag, status, view: status ? "" : "history" }, {}, p[field].toLocaleString("en")) : none())),
  ];
}

function humanRow({ tag, name, human }) {
  const share = (s) => (s.n ? h("span", {}, h("b", {}, percent(s.mean)), h("small", { class: "muted" }, ` ${percent(s.low)}–${percent(s.high)}`)) : none());
  return [
    link({ view: "rate", lang: tag }, {}, name), human.all.n || none(), human.raters || none(), [human.all, human.tables, human.hypotheses].map(share),
    human.agreement == null ? none() : `${percent(human.agreement)}% of ${human.shared}`, human.alpha?.toFixed(2) ?? none(),
    scores.map((score) => human.correlations[score]?.toFixed(2) ?? none()),
  ];
}

export function progressView() {
  const element = h("div", { class: "sheet" });
  async function show() {
    const { languages } = await get("overview", { full: "" });
    fill(element,
      h("h2", {}, "Review"),
      h("p", { class: "muted" }, "Patched: a name was replaced, and the rest is unread. Stale: decided on another source text, and not applied. Gone: decided on a segment, key or name that the dataset no longer has. Outdated: its source was corrected, and it awaits a build."),
      table("Review", ["Language", "reviewed", ...Object.keys(columns)], [...languages.slice(1), languages[0]].map(reviewRow)),
      h("h2", {}, "Human score"),
      h("p", { class: "muted" }, "The percentage of the machine's translations that raters found to mean the same, with its 95% interval. r is the correlation of the ratings with each automatic score."),
      table("Human score", ["Language", "rated", "raters", "all", "tables", "hypotheses", "agreement", "alpha", ...scores.map((s) => `r ${s}`)], languages.slice(1).map(humanRow)));
  }
  return { element, show };
}
