/** A button that sends the chosen file's bytes, or none if there are too many. */
function offerUpload(model, el) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  button.append(Object.assign(document.createElement("i"), { className: "fa fa-upload" }));
  button.append(model.get("label"));
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("most_bytes");
    model.send({ name: file.name }, undefined, fits ? [await file.arrayBuffer()] : []);
    input.value = ""; // so that the same file can be chosen again
  });
  el.append(button, input);
}

/** The file arrives at the save button: an anywidget that loaded slowly hears no messages. */
async function offerDownload(model, el, signal) {
  let asked = false; // every tab that shows the board gets the file, but only one asked for it
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".lifelab-save")?.parentElement.contains(el)) asked = true;
  }, { capture: true, signal });
  const download = ({ name }, [content]) => {
    if (!asked) return;
    asked = false;
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const save = await model.widget_manager.get_model(model.get("save_id"));
  save.on("msg:custom", download);
  signal.addEventListener("abort", () => save.off("msg:custom", download));
}

function render({ model, el }) {
  const controller = new AbortController();
  offerUpload(model, el);
  offerDownload(model, el, controller.signal);
  return () => controller.abort();
}

export default { render };
