import { chip, h } from "../../lib/dom.js";

const tones = { accepted: "good", corrected: "good", patched: "note", relabelled: "note", excluded: "note", respelled: "", conflict: "bad", outdated: "bad" };

export const scoreNames = ["multilingual", "bertscore", "paraphrase", "likelihood"];

export const level = (risk) => (risk >= 0.7 ? "bad" : risk >= 0.3 ? "warn" : "good");

export const riskDot = (line) => line.risk != null && h("span", { class: `risk ${line.open ? level(line.risk) : ""}`, title: "The machine's risk" }, line.risk.toFixed(2));

export function badges(line, most = Infinity) {
  const names = [line.review, ...(line.flags ?? [])].filter(Boolean);
  return [names.slice(0, most).map((name) => chip(name, tones[name] ?? "warn")), names.length > most && chip(`+${names.length - most}`)];
}
