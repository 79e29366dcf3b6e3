// Builds elements. Strings only ever become text nodes, so a dataset's text is never markup.
export function h(name, attributes = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) content.append(child);
  element.replaceChildren(content);
  return element;
}

export function select(attributes, options, value) {
  return h("select", attributes, options.map(([own, text]) => h("option", { value: own, selected: own === value }, text)));
}

export const byID = (id) => document.getElementById(id);

export const columnHeads = (names) => h("thead", {}, h("tr", {}, names.map((name) => h("th", { scope: "col" }, name))));

export const field = (title, control) => h("label", { class: "field" }, title, control);

export const chip = (text, tone = "") => h("span", { class: `chip ${tone}` }, text);

export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

export const when = (at) => h("time", { datetime: at }, new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }));

export function debounce(run, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}

// latest wraps a request so that the answer to an earlier call, if it comes late, is undefined.
export function latest(ask) {
  let calls = 0;
  return async (...args) => {
    const call = ++calls;
    const answer = await ask(...args);
    return call === calls ? answer : undefined;
  };
}
