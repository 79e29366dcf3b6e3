// The list keeps a row that has been decided, with its mark, until the filter is loaded again.
import { get, post } from "../../lib/api.js";
import { count, fill, h, latest } from "../../lib/dom.js";
import { source, tag } from "../common/languages.js";
import { text } from "../common/text.js";
import { acceptAll } from "./groups.js";
import { badges, riskDot } from "./marks.js";
import { offlineDialog } from "./offline.js";

const keyOf = (at) => `${at.lang} ${at.id}`;

export function queueList(open, changed) {
  let [filter, lines, next, total, selected] = [{}, [], "", 0, -1];
  const rows = h("ul", { id: "list", role: "listbox", tabindex: 0, "aria-label": "Segments, worst first", onscroll: () => nearEnd() && more() });
  const size = h("strong", { id: "total" });
  const element = h("section", { class: "list", "aria-label": "Queue" },
    h("header", {}, size, h("span", { class: "spacer" }),
      h("button", { class: "quiet", onclick: async () => (await acceptAll(filter, total)) && changed() }, "Accept all"),
      h("button", { class: "quiet", onclick: () => offlineDialog(filter, total, changed) }, "Offline…")),
    rows);
  const nearEnd = () => rows.scrollHeight - rows.scrollTop < 2 * rows.clientHeight;
  const fetchFirst = latest((query) => get("queue", query));

  const content = (line) => [
    h("div", { class: "about" }, riskDot(line), tag() === "all" && h("b", {}, line.lang), line.kind, badges(line, 2)),
    line.lang !== source().tag && h("div", { class: "from" }, text(source().tag, line.source)),
    h("div", { class: "to" }, text(line.lang, line.translation)),
  ];

  function append(page) {
    const known = new Set(lines.map(keyOf));
    for (const line of page.lines.filter((l) => !known.has(keyOf(l)))) {
      rows.append(h("li", { id: `line-${lines.length}`, role: "option", "aria-selected": "false", class: !line.open && "done", onclick: () => open(line) }, content(line)));
      lines.push(line);
    }
    next = page.next;
    setTotal(page.total);
  }

  const setTotal = (n) => (size.textContent = count((total = n), "segment"));

  let loading;
  function more() {
    const asked = filter;
    if (next) loading ??= get("queue", { ...filter, after: next }).then((page) => asked === filter && append(page)).finally(() => (loading = undefined));
    return loading;
  }

  function update(fresh) {
    const at = lines.findIndex((line) => keyOf(line) === keyOf(fresh));
    const state = (line) => JSON.stringify([line.source, line.translation, line.review, line.flags, line.open]);
    if (at < 0 || state(lines[at]) === state(fresh)) return;
    lines[at] = fresh;
    fill(rows.children[at], content(fresh)).classList.toggle("done", !fresh.open);
  }

  return {
    element,
    update,
    first: () => lines[0],
    selected: () => lines[selected],
    isSelected: (at) => selected >= 0 && keyOf(lines[selected]) === keyOf(at),
    async load(query) {
      const page = await fetchFirst(query);
      if (!page) return false;
      [filter, lines, selected] = [query, [], -1];
      fill(rows).scrollTop = 0;
      append(page);
      return true;
    },
    // refresh brings the rows around the selected one up to date, and the count.
    async refresh() {
      const [asked, near] = [filter, lines.slice(Math.max(selected - 100, 0), selected + 200)];
      const page = await post("lines", near.map(({ lang, id }) => ({ lang, id })), filter);
      if (asked !== filter) return;
      page.lines.forEach(update);
      setTotal(page.total);
    },
    // A segment that is not in the list leaves the place in it as it was.
    select(at) {
      const index = at ? lines.findIndex((line) => keyOf(line) === keyOf(at)) : -1;
      if (index < 0 || index === selected) return;
      rows.children[selected]?.setAttribute("aria-selected", "false");
      rows.children[(selected = index)].setAttribute("aria-selected", "true");
      rows.children[index].scrollIntoView({ block: "nearest" });
      rows.setAttribute("aria-activedescendant", rows.children[index].id);
    },
    async step(by, openOnly = false) {
      if (selected + 20 > lines.length) await more();
      return by < 0 ? lines[selected - 1] : lines.slice(selected + 1).find((line) => line.open || !openOnly);
    },
  };
}
