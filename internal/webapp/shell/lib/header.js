// The parts that every page's header has.
import { h } from "./dom.js";
import { showKeys } from "./keys.js";
import { askName, folder, reviewer } from "./state.js";

export const brand = () => h("h1", {}, h("img", { src: "icon.svg", alt: "" }), folder.name);

export const help = () => h("button", { class: "quiet", "aria-label": "Keys", onclick: showKeys }, h("kbd", {}, "?"));

// signature gives the button that asks for the person's name. Its show() puts the present one on it.
export function signature(renamed) {
  const show = () => (button.textContent = reviewer() || "Give your name");
  const button = h("button", { id: "who", class: "quiet", title: "The name that your decisions carry", onclick: () => askName().then(show).then(renamed) });
  return Object.assign(button, { show });
}
