// Plays a recording (see pupil_code/replay/recording.py). All text is set as text, never as HTML.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function button(className, label, title, action) {
  const made = element("button", `jupyter-button ${className}`, label);
  made.title = made.ariaLabel = title;
  made.addEventListener("click", action);
  return made;
}

function listing({ first, lines }, current) {
  return lines.map((text, index) => {
    const number = element("span", "lifelab-line-number", first + index);
    const line = element("div", "", number, text.trimEnd());
    line.classList.toggle("lifelab-current", first + index === current);
    return line;
  });
}

/** The class of a cell's colour: 1 lives, and so does a health of 1000. */
function shade(text) {
  if (["1", "True", "1000"].includes(text)) return "lifelab-live";
  return Number(text) >= 200 ? "lifelab-fading" : "";
}

function grid(name, rows, marks) {
  const width = Math.max(...rows.map((row) => row.length));
  const heading = Array.from({ length: width }, (_, col) => element("th", "", col));
  const body = rows.map((row, r) => {
    const cells = row.map((text, c) => {
      const here = marks.filter((mark) => mark[0] === name && mark[1] === r && mark[2] === c);
      const classes = [shade(text), ...here.map((mark) => `lifelab-${mark[3]}`)];
      return element("td", classes.join(" "), text);
    });
    return element("tr", "", element("th", "", r), ...cells);
  });
  const top = element("tr", "", element("th", ""), ...heading);
  return element("table", "", element("caption", "", name), top, ...body);
}

/** The reads since the last write: those that the next cell is worked out from. */
function earlierReads(steps, at) {
  const reads = [];
  for (let n = at - 1; n >= 0; n--) {
    if (steps[n].marks.some((mark) => mark[3].endsWith("write"))) break;
    reads.push(...steps[n].marks);
  }
  return reads.map(([name, row, col]) => [name, row, col, "earlier"]);
}

function notes({ steps, wrong, ending, words }, at) {
  const kinds = new Set(steps[at].marks.map((mark) => mark[3]));
  return [
    ...["wrap", "overwrite"].filter((kind) => kinds.has(kind)).map((kind) => words[kind]),
    ...(wrong?.step === at ? [wrong.note] : []),
    ...(at === steps.length - 1 ? [ending] : []),
  ];
}

function render({ model, el }) {
  const recording = model.get("recording");
  const { steps, cellSteps, wrong, words } = recording;
  const last = steps.length - 1;
  const code = element("div", "lifelab-listing");
  const grids = element("div", "lifelab-grids");
  const variables = element("div", "lifelab-variables");
  const said = element("div", "lifelab-notes");
  const position = element("span", "lifelab-position");
  const slider = Object.assign(element("input", ""), { type: "range", min: 0, max: last });
  let at = 0;

  function go(to) {
    at = Math.min(Math.max(to, 0), last);
    const step = steps[at];
    const marks = [...earlierReads(steps, at), ...step.marks];
    const before = new Map(steps[at - 1]?.variables ?? step.variables);
    code.replaceChildren(...listing(recording.listings[step.listing], step.line));
    code.scrollTop = code.querySelector(".lifelab-current").offsetTop - code.clientHeight / 2;
    grids.replaceChildren(...step.grids.map(([name, n]) => grid(name, recording.grids[n], marks)));
    variables.replaceChildren(
      ...step.variables.map(([name, value]) => {
        const text = name === "return" ? `return ${value}` : `${name} = ${value}`;
        return element("span", before.get(name) === value ? "" : "lifelab-new-value", text);
      }),
    );
    said.replaceChildren(...notes(recording, at).map((text) => element("p", "", text)));
    slider.value = at;
    slider.ariaLabel = position.textContent = words.position
      .replace("{step}", at + 1)
      .replace("{count}", last + 1);
  }

  const cellBack = () => go(cellSteps.findLast((n) => n < at) ?? 0);
  const cellOn = () => go(cellSteps.find((n) => n > at) ?? last);
  const buttons = [
    button("", `◀ ${words.line}`, words.lineBack, () => go(at - 1)),
    button("mod-primary", `${words.line} ▶`, words.lineOn, () => go(at + 1)),
  ];
  if (cellSteps.length) {
    buttons.unshift(button("", `◀◀ ${words.cell}`, words.cellBack, cellBack));
    buttons.push(button("", `${words.cell} ▶▶`, words.cellOn, cellOn));
  }
  if (wrong) buttons.push(button("mod-warning", words.wrong, words.wrong, () => go(wrong.step)));
  slider.addEventListener("input", () => go(Number(slider.value)));

  // Plain keys would reach JupyterLab, where x cuts the cell.
  el.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter")) return;
    event.stopPropagation();
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (way && event.target !== slider) go(at + way);
  });

  const legend = ["read", "earlier", "write"].map((kind) =>
    element("span", "", element("i", `lifelab-${kind}`), words[kind]),
  );
  const state = element("div", "lifelab-state", grids, variables);
  if (cellSteps.length) state.append(element("div", "lifelab-legend", ...legend));
  const longest = Math.max(...recording.listings.map(({ lines }) => lines.length));
  code.style.minHeight = `min(${longest * 1.5}em, 340px)`;
  said.role = "status";
  el.classList.add("lifelab-replay");
  el.append(
    element("div", "lifelab-player", ...buttons, slider, position),
    said,
    element("div", "lifelab-panes", code, state),
  );
  go(0);
}

export default { render };
