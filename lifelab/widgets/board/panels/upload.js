// A button that sends the chosen file's bytes, or none if there are too many.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  button.append(Object.assign(document.createElement("i"), { className: "fa fa-upload" }));
  button.append(model.get("label"));
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("most_bytes");
    model.send({}, undefined, fits ? [await file.arrayBuffer()] : []);
    input.value = ""; // so that the same file can be chosen again
  });
  el.append(button, input);
}

export default { render };
