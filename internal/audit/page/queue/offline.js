import { request, upload } from "../../lib/api.js";
import { dialog } from "../../lib/dialog.js";
import { count, field, fill, h } from "../../lib/dom.js";
import { reviewer } from "../../lib/state.js";
import { remember } from "../common/save.js";

export function offlineDialog(filter, total, changed) {
  const result = h("div", { role: "status", class: "result" });
  const by = h("input", { value: reviewer(), dir: "auto" });
  const reporting = (run) => async (event) => {
    fill(result, "Working…");
    try {
      fill(result, await run(event));
    } catch (error) {
      fill(result, h("p", { class: "fault" }, error.message));
    }
  };
  const download = (extension) => reporting(async () => {
    const name = `review-${filter.lang}.${extension}`;
    const href = URL.createObjectURL(await (await request(`export/${name}`, filter)).blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    return `Downloaded ${name}.`;
  });
  const read = reporting(async ({ target }) => {
    const [file] = target.files;
    const imported = await upload("import", { name: file.name, by: by.value }, file).finally(() => (target.value = ""));
    remember(imported, `Imported ${file.name}`);
    await changed();
    return [`Saved ${count(imported.entries, "correction")}; ${imported.known} were there already.`, h("ul", {}, imported.notes.map((note) => h("li", {}, note)))];
  });
  return dialog("Offline review", [
    h("p", {}, `Take the ${count(total, "segment")} of this queue away. Correct translations in place; to vouch for one as it is, write “accept” under decision, or approve it in XLIFF.`),
    h("p", { class: "buttons" }, h("button", { type: "button", onclick: download("xlsx") }, "Download xlsx"), h("button", { type: "button", onclick: download("xlf") }, "Download XLIFF")),
    h("h3", {}, "Read a reviewed file back"),
    field("Reviewed by", by),
    field("File", h("input", { type: "file", accept: ".xlsx,.csv,.tsv,.xlf,.xliff", onchange: read })),
    result,
  ], []);
}
