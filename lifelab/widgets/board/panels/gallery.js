// A button with a thumbnail for each pattern.
function render({ model, el }) {
  const buttons = model.get("items").map(([name, svg], index) => {
    const button = document.createElement("button");
    button.innerHTML = svg;
    button.append(Object.assign(document.createElement("span"), { textContent: name }));
    button.addEventListener("click", () => model.send({ index }));
    return button;
  });
  const mark = () => {
    for (const button of buttons) button.ariaPressed = button.textContent === model.get("chosen");
  };
  el.classList.add("lifelab-gallery");
  el.append(...buttons);
  model.on("change:chosen", mark);
  mark();
}

export default { render };
