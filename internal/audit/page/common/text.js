// Shows a dataset's text in its own language and direction.
import { h } from "../../lib/dom.js";
import { language } from "./languages.js";

// In right-to-left text, the figures of 17-1-0 or 1990–95 would come out in reverse.
export const runs = /[0-9]+(?:[.,][0-9]+)*(?:(?: ?[-‐-―−] ?|[/:×x+])[0-9]+(?:[.,][0-9]+)*)+/g;

export const tongue = (tag) => ({ lang: tag, dir: language(tag)?.rtl ? "rtl" : "ltr" });

// spans are {start, end} in code points.
export function text(tag, content, spans = []) {
  const attributes = { class: `text ${tongue(tag).dir}`, ...tongue(tag) };
  // A name that was left in Latin letters would have its full stop in front.
  if (/^[\p{Script=Latin}\P{L}]*$/u.test(content)) attributes.dir = "ltr";
  if (content.trim() === "") return h("span", { class: "muted" }, "(empty)");
  const offset = (points) => [...content].slice(0, points).join("").length;
  const marked = spans.map((span) => [offset(span.start), offset(span.end)]);
  const piece = (from, to) => {
    const cuts = [...new Set([from, to, ...marked.flat().filter((at) => at > from && at < to)])].sort((a, b) => a - b);
    return cuts.slice(1).map((end, i) => {
      const part = content.slice(cuts[i], end);
      return marked.some(([a, b]) => a <= cuts[i] && end <= b) ? h("mark", {}, part) : part;
    });
  };
  const parts = [];
  let done = 0;
  for (const run of attributes.dir === "rtl" ? content.matchAll(runs) : []) {
    parts.push(piece(done, run.index), h("bdi", { dir: "ltr" }, piece(run.index, (done = run.index + run[0].length))));
  }
  return h("span", attributes, parts, piece(done, content.length));
}

// sentence sets each quoted text apart, as one that runs right to left would scramble the rest.
export const sentence = (words) => words.split(/("[^"]+"|“[^”]+”)/).map((part, i) => (i % 2 ? [part[0], h("bdi", {}, part.slice(1, -1)), part.at(-1)] : part));

// difference gives the stretch of whole words in which two texts differ, as a span of each.
export function difference(before, after) {
  const [a, b] = [before, after].map((t) => [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(t)].map((s) => s.segment));
  let [head, tail] = [0, 0];
  while (head < Math.min(a.length, b.length) && a[head] === b[head]) head++;
  while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const points = (words) => [...words.join("")].length;
  return [a, b].map((words) => {
    const own = words.slice(head, words.length - tail);
    return { start: points(words.slice(0, head)), end: points(words.slice(0, head)) + points(own), text: own.join("") };
  });
}
