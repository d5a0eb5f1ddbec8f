const PIECE = 4 * 2 ** 20; // a longer message would cut the kernel's socket

/** Each file in a dropped file or folder, after its path. */
async function* filesIn(entry) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) return yield [entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))];
  const reader = entry.createReader();
  let batch;
  while ((batch = await new Promise(reader.readEntries.bind(reader))).length) {
    for (const inner of batch) yield* filesIn(inner);
  }
}

async function dropped({ items }) {
  // Taken at once, since the browser empties the list when the event ends.
  const given = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of given) {
    if (entry?.isDirectory) for await (const each of filesIn(entry)) files.push(each);
    else if (file) files.push([file.name, file]);
  }
  return files;
}

async function send(model, files) {
  const fits = files.reduce((sum, [, file]) => sum + file.size, 0) <= model.get("most_bytes");
  for (const [number, [name, file]] of fits ? files.entries() : []) {
    for (let start = 0; start === 0 || start < file.size; start += PIECE) {
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      model.send({ number, name }, undefined, [piece]);
    }
  }
  return fits;
}

function render({ model, el }) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const input = make("input", { type: "file", multiple: true, hidden: true });
  const button = make("button", { className: "jupyter-button", textContent: model.get("label") });
  const take = async (files) => {
    if (button.disabled) return;
    button.disabled = true;
    model.send({ whole: await files.then((all) => send(model, all)).catch(() => false) });
    input.value = ""; // so that the same file can be chosen again
    button.disabled = false;
  };
  button.onclick = () => input.click();
  input.onchange = () => take(Promise.resolve([...input.files].map((file) => [file.name, file])));
  el.ondragover = el.ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(dropped(event.dataTransfer));
  };
  el.classList.add("lifelab-desk-drop");
  el.append(button, input);
}

export default { render };
