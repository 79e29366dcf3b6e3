import { field, h } from "./dom.js";

// dialog gives the value of the button that closed it, or "" if it was cancelled. A submit that
// throws leaves it open, with all that was typed.
export function dialog(title, content, buttons, { wide = false, submit } = {}) {
  const fault = h("p", { class: "fault", role: "alert" });
  let busy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    try {
      busy = true;
      if ((await submit?.(event.submitter.value)) !== false) element.close(event.submitter.value);
    } catch (error) {
      fault.textContent = error.message;
    } finally {
      busy = false;
    }
  };
  const cancel = h("button", { type: "button", onclick: () => element.close() }, buttons.length ? "Cancel" : "Close");
  const form = h("form", { onsubmit, oninput: () => form.classList.add("typed") }, h("h2", {}, title), content, fault, h("footer", {}, buttons, cancel));
  const element = h("dialog", { class: wide && "wide", "aria-label": title }, form);
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    }),
  );
}

addEventListener("beforeunload", (event) => document.querySelector("dialog .typed") && event.preventDefault());

export const primary = (text, value = "yes") => h("button", { class: "primary", value }, text);

export async function prompt(title, hint, value = "", submit) {
  const input = h("input", { value, required: true, dir: "auto", autofocus: true });
  const text = () => input.value.trim();
  return (await dialog(title, field(hint, input), [primary("Save")], { submit: () => submit?.(text()) })) && text();
}
