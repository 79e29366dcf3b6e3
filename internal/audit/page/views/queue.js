// The queue: filters above, a list beside the open segment.
import { get } from "../../lib/api.js";
import { fill, h, latest } from "../../lib/dom.js";
import { speak } from "../../lib/messages.js";
import { note, param } from "../../lib/route.js";
import { tag } from "../common/languages.js";
import { undo } from "../common/save.js";
import { itemCommands } from "../queue/commands.js";
import { filterBar, query } from "../queue/filters.js";
import { groupsOf } from "../queue/groups.js";
import { itemView } from "../queue/item.js";
import { queueList } from "../queue/list.js";

// centre scrolls a large grid, and not the page around it.
function centre(cell, pane) {
  const [a, b] = [cell, pane].map((element) => element.getBoundingClientRect());
  pane.scrollBy(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
}

export function queueView() {
  const filters = filterBar();
  const detail = h("section", { id: "detail", "aria-label": "Segment" });
  const body = h("div", { class: "queue-body" });
  const fetchItem = latest((at) => get("item", { lang: at.lang, id: at.id }));
  // item is the segment on the screen, and is unset while another is on its way.
  const queue = { item: undefined, editor: undefined, open, reload, advance, arrived };
  let coming;
  const list = queueList(open, () => show());
  const commands = itemCommands(queue);
  const leave = () => queue.editor?.leave() ?? true;

  async function open(at, { quietly = false } = {}) {
    if (!leave()) return;
    if (!quietly) queue.item = undefined;
    list.select(at);
    note({ id: at?.id, in: at && at.lang !== tag() ? at.lang : "" });
    if (!at) return fill(detail, h("p", { class: "empty" }, "Nothing is left here. Change the filters, or take a rest."));
    const item = await (coming = fetchItem(at));
    if (!item || quietly && (queue.editor || JSON.stringify(item) === JSON.stringify(queue.item))) return;
    queue.item = item;
    list.update(item);
    fill(detail, itemView(queue, commands));
    for (const cell of detail.querySelectorAll(".grid .current")) centre(cell, cell.closest(".grids > div"));
    if (quietly) return;
    detail.scrollTop = 0;
    speak(`${item.kind}: ${item.source}. ${item.translation}. ${item.reasons.map((r) => r.text).join(". ")}`);
  }

  async function arrived() {
    for (let awaited; !queue.item && awaited !== coming; ) await (awaited = coming);
  }

  async function reload() {
    await Promise.all([queue.item && !queue.editor && open(queue.item, { quietly: true }), list.refresh()]);
  }

  // advance goes on to the next open row, unless the segment was reached through its table.
  async function advance(done) {
    const next = list.isSelected(done) && (await list.step(1, true));
    const movedOn = queue.item?.id !== done.id || queue.item.lang !== done.lang;
    await Promise.all([movedOn || open(next || done), list.refresh()]);
  }

  // A hypothesis is often at odds with its title because the title is wrong.
  function toggleTitle() {
    const at = queue.item && (list.isSelected(queue.item) ? queue.item.table.title : list.selected());
    return at && open(at);
  }

  async function show() {
    filters.show();
    if (param("group")) {
      queue.item = undefined;
      return fill(body, await groupsOf(param("group"), show));
    }
    if (!(await list.load(query()))) return;
    if (!body.contains(detail)) fill(body, list.element, detail);
    await open(param("id") ? { lang: param("in") || tag(), id: param("id") } : list.first());
  }

  const step = async (by) => {
    const at = !param("group") && (await list.step(by));
    if (at) await open(at);
  };
  const takeBack = async () => {
    const at = await undo();
    if (at && param("group")) await show();
    else if (at) await Promise.all([at.id ? open(at) : null, at.id ? list.refresh() : show()]);
  };
  return {
    element: h("div", { class: "queue" }, filters.element, body),
    show,
    leave,
    refresh: (rebuilt) => (param("group") || (rebuilt && !queue.editor) ? show() : reload()),
    tick: filters.show,
    commands: [
      { keys: ["j", "ArrowDown"], title: "Next", repeats: true, run: () => step(1) },
      { keys: ["k", "ArrowUp"], title: "Previous", repeats: true, run: () => step(-1) },
      ...commands,
      { keys: ["t"], title: "To the table's title, and back to the queue", run: toggleTitle },
      { keys: ["u"], title: "Undo", run: takeBack },
      { keys: ["/"], title: "Search", run: filters.focus },
    ],
  };
}
