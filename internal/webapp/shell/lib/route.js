// The address holds the view, the filters and the open segment.
import { h } from "./dom.js";

let [render, mayLeave] = [];
let shown = location.search;

export const params = () => Object.fromEntries(new URLSearchParams(location.search));

export const param = (name) => params()[name] ?? "";

const address = (all) => `?${new URLSearchParams(Object.entries(all).filter(([, value]) => value))}`;

// note changes the address without a new step in the history, and shows nothing.
export const note = (changes) => history.replaceState(null, "", (shown = address({ ...params(), ...changes })));

function visit(all, replace) {
  if (!mayLeave()) return;
  history[replace ? "replaceState" : "pushState"](null, "", (shown = address(all)));
  return render();
}

export const go = (changes, { replace = false } = {}) => visit({ ...params(), ...changes }, replace);

// link leads to an address that has only the given parameters.
export function link(all, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(all);
  };
  return h("a", { ...attributes, href: address(all), onclick }, children);
}

// The address stays as it is for as long as leave refuses.
export function onRoute(show, leave) {
  [render, mayLeave] = [show, leave];
  addEventListener("popstate", () => {
    // Back and Forward cannot be cancelled, only taken back.
    if (!mayLeave()) return history.pushState(null, "", shown);
    shown = location.search;
    render();
  });
}
