// The answer field of a predict or draw exercise: a grid, a list of choices, or a number.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Each kind of field gives its node, and `show` for an answer that comes from outside.
function gridField({ blank, dots, words }, change) {
  let grid = blank;
  let ink = null;
  const node = element("div", { className: "lifelab-puzzle-grid", role: "group", ariaLabel: words.answer });
  node.style.setProperty("--cols", blank[0].length);
  node.style.setProperty("--rows", blank.length);
  const cells = blank.map((line, row) =>
    line.map((_, col) => {
      const ariaLabel = words.cell.replace("{row}", row).replace("{col}", col);
      const cell = element("button", { ariaLabel, title: ariaLabel, tabIndex: row || col ? -1 : 0 });
      cell.classList.toggle("lifelab-dot", Boolean(dots?.[row][col]));
      cell.place = [row, col];
      return node.appendChild(cell);
    }),
  );
  const show = (answer) => {
    grid = structuredClone(answer ?? blank);
    cells.flat().forEach((cell) => (cell.ariaPressed = Boolean(grid[cell.place[0]][cell.place[1]])));
  };
  const paint = ([row, col], value) => {
    if (grid[row][col] === value) return;
    grid[row][col] = value;
    show(grid);
    change(grid);
  };
  const opposite = ([row, col]) => 1 - grid[row][col];

  let last;
  node.onpointerdown = (event) => {
    if (event.button !== 0 || !event.target.place) return;
    last = event.target.place;
    paint(last, (ink = opposite(last)));
    event.target.setPointerCapture(event.pointerId);
  };
  node.onpointermove = (event) => {
    const target = document.elementFromPoint(event.clientX, event.clientY);
    if (ink === null || !target?.place || !node.contains(target)) return;
    const steps = Math.max(...last.map((from, axis) => Math.abs(target.place[axis] - from)));
    for (let step = 1; step <= steps; step++) {
      paint(last.map((from, axis) => Math.round(from + ((target.place[axis] - from) * step) / steps)), ink);
    }
    last = target.place;
  };
  node.onpointerup = node.onpointercancel = () => (ink = null);
  node.onclick = ({ detail, target, pointerType }) => {
    if (detail === 0 && !pointerType && target.place) paint(target.place, opposite(target.place)); // by key
  };
  node.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [row, col] = event.target.place.map((at, axis) => at + ARROWS[event.key][axis]);
    if (!cells[row]?.[col]) return;
    event.target.tabIndex = -1;
    Object.assign(cells[row][col], { tabIndex: 0 }).focus();
  };
  return { node, show };
}

function choiceField({ choices, words }, change) {
  const name = `lifelab-${Math.random()}`;
  const radios = choices.map((_, index) =>
    element("input", { type: "radio", name, onchange: () => change(index + 1) }),
  );
  const labels = choices.map((innerHTML, index) =>
    element("label", {}, radios[index], element("span", { innerHTML })),
  );
  const node = element("div", { className: "lifelab-choices", role: "radiogroup", ariaLabel: words.answer }, ...labels);
  return { node, show: (answer) => radios.forEach((radio, index) => (radio.checked = answer === index + 1)) };
}

function numberField({ words }, change) {
  const input = element("input", { type: "number", step: 1 });
  input.oninput = () => change(Number.isSafeInteger(input.valueAsNumber) ? input.valueAsNumber : null);
  const node = element("label", { className: "lifelab-number" }, words.answer, input);
  return { node, show: (answer) => (input.value = answer ?? "") };
}

// Only a run of the cell can write to the notebook, so press JupyterLab's Ctrl+Enter on it.
function runCell(el) {
  const cell = el.closest(".jp-Cell");
  cell?.focus({ preventScroll: true });
  cell?.classList.add("lifelab-submitted");
  const keys = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true, cancelable: true };
  cell?.dispatchEvent(new KeyboardEvent("keydown", keys));
}

// After "Check", bring the new verdict into view.
function revealVerdict(el) {
  const cell = el.closest(".jp-Cell.lifelab-submitted");
  cell?.classList.remove("lifelab-submitted");
  if (cell) setTimeout(() => cell.querySelector(".lifelab-result")?.scrollIntoView({ block: "nearest" }), 300);
}

function render({ model, el }) {
  const form = model.get("form");
  const { words, blank } = form;
  const status = element("div", { className: "lifelab-puzzle-status", role: "status" });
  let answer = model.get("answer");

  const report = () => {
    const changed = JSON.stringify(answer) !== JSON.stringify(model.get("recorded"));
    status.dataset.state = changed ? "changed" : answer === null ? "open" : "recorded";
    status.textContent = words[status.dataset.state];
    el.closest(".jp-Cell")?.classList.toggle("lifelab-outdated", changed);
  };
  const change = (value) => {
    answer = structuredClone(value);
    model.send({ answer });
    report();
  };
  const field = (blank ? gridField : form.choices.length ? choiceField : numberField)(form, change);
  const submit = () => {
    if (blank && answer === null) change(blank); // an empty board can be the right prediction
    runCell(el);
  };
  const reset = () => {
    field.show(null);
    change(null);
  };

  const buttons = element("div", { className: "lifelab-puzzle-buttons" });
  buttons.append(element("button", { className: "lifelab-submit", onclick: submit }, words.check));
  if (blank) buttons.append(element("button", { onclick: reset }, words.reset));
  const side = element("div", {}, element("div", {}, words.note ?? ""), buttons, status);
  el.classList.add("lifelab-puzzle");
  el.classList.toggle("lifelab-beside", Boolean(blank));
  el.append(field.node, side);

  // Plain keys are commands in JupyterLab: "x" would cut the cell, and "1" make it a heading.
  el.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (command || event.key === "Escape") return;
    event.stopPropagation();
    if (event.key === "Enter" && event.target.tagName === "INPUT") submit();
  });
  field.show(answer);
  report();
  // Once the field stands in its cell:
  const placed = new ResizeObserver(() => {
    if (!el.isConnected) return;
    placed.disconnect();
    report();
    revealVerdict(el);
  });
  placed.observe(el);
}

export default { render };
