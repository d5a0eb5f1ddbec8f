/** Where an answer is given: a grid, a list of choices, or a number. */

import { UUID } from "@lumino/coreutils";

import { element } from "../dom";
import type { Answer, Grid } from "./call";

export interface Field {
  node: HTMLElement;
  /** Show an answer that comes from the cell. */
  show(answer: Answer): void;
  /** Whether the field holds something that is no answer. */
  isRefusing?(): boolean;
}

type Change = (answer: Answer) => void;
type Place = [row: number, col: number];

const ARROWS: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function gridField(
  { blank, dots, clues }: { blank: Grid; dots?: Grid; clues?: string[] },
  words: { answer: string; cell: string },
  change: Change,
): Field {
  const node = element("div", { className: "lifelab-puzzle-grid", role: "group" });
  node.ariaLabel = words.answer;
  node.style.setProperty("--rows", String(blank.length));
  node.style.setProperty("--cols", String(blank[0]?.length));
  const places = new Map<unknown, Place>();
  const buttons = blank.map((line, row) =>
    line.map((_, col) => {
      const title = words.cell.replace("{row}", String(row)).replace("{col}", String(col));
      const clue = clues?.[row]?.[col]?.replace(".", "") ?? "";
      const button = element("button", { title, tabIndex: row || col ? -1 : 0 }, clue);
      button.ariaLabel = clue ? `${title}: ${clue}` : title;
      button.classList.toggle("lifelab-dot", Boolean(dots?.[row]?.[col]));
      places.set(button, [row, col]);
      return node.appendChild(button);
    }),
  );
  const isOn = ([row, col]: Place) => buttons[row]?.[col]?.ariaPressed === "true";
  const set = ([row, col]: Place, on: boolean) =>
    buttons[row]?.[col]?.setAttribute("aria-pressed", String(on));
  const paint = (touched: Place[], on: boolean) => {
    const line = touched.filter(([row, col]) => !buttons[row]?.[col]?.textContent); // not a clue
    if (line.every((place) => isOn(place) === on)) return;
    line.forEach((place) => set(place, on));
    change(blank.map((cells, row) => cells.map((_, col) => Number(isOn([row, col])))));
  };

  let stroke: { last: Place; on: boolean } | null = null;
  node.onpointerdown = ({ button, target, pointerId }) => {
    const place = places.get(target);
    if (button !== 0 || !place) return;
    stroke = { last: place, on: !isOn(place) };
    paint([place], stroke.on);
    (target as Element).setPointerCapture(pointerId);
  };
  node.onpointermove = ({ clientX, clientY }) => {
    const place = places.get(document.elementFromPoint(clientX, clientY));
    if (!stroke || !place) return;
    paint(lineBetween(stroke.last, place), stroke.on);
    stroke.last = place;
  };
  node.onpointerup = node.onpointercancel = () => (stroke = null);
  node.onclick = ({ detail, target, pointerType }) => {
    const place = places.get(target);
    if (place && detail === 0 && !pointerType) paint([place], !isOn(place)); // by key
  };
  node.onkeydown = (event) => {
    const [place, arrow] = [places.get(event.target), ARROWS[event.key]];
    if (!place || !arrow) return;
    event.preventDefault();
    const next = buttons[place[0] + arrow[0]]?.[place[1] + arrow[1]];
    if (!next) return;
    buttons.flat().forEach((button) => (button.tabIndex = button === next ? 0 : -1));
    next.focus();
  };
  const show = (answer: Answer) => {
    const grid = Array.isArray(answer) ? answer : blank;
    places.forEach(([row, col]) => set([row, col], Boolean(grid[row]?.[col])));
  };
  return { node, show };
}

/** The places after `from`, up to `to`: a fast pointer skips cells. */
function lineBetween(from: Place, to: Place): Place[] {
  const [rows, cols] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(rows), Math.abs(cols));
  return Array.from({ length }, (_, step) => [
    Math.round(from[0] + (rows * (step + 1)) / length),
    Math.round(from[1] + (cols * (step + 1)) / length),
  ]);
}

/** The choices are HTML. */
export function choiceField(choices: string[], words: { answer: string }, change: Change): Field {
  const name = UUID.uuid4();
  const node = element("div", { className: "lifelab-choices", role: "radiogroup" });
  node.ariaLabel = words.answer;
  const radios = choices.map((innerHTML, index) => {
    const radio = element("input", { type: "radio", name, onchange: () => change(index + 1) });
    node.append(element("label", {}, radio, element("span", { innerHTML })));
    return radio;
  });
  const show = (answer: Answer) =>
    radios.forEach((radio, index) => (radio.checked = answer === index + 1));
  return { node, show };
}

/** A text field, since a browser's number field drops the comma of "4,5" or hides what it holds. */
export function numberField(words: { answer: string }, change: Change): Field {
  const input = element("input", { inputMode: "numeric", role: "spinbutton", autocomplete: "off" });
  const read = () => (/^\s*-?\d{1,15}\s*$/.test(input.value) ? Number(input.value) : null);
  input.oninput = () => change(read());
  return {
    node: element("label", { className: "lifelab-number" }, words.answer, input),
    show(answer) {
      if (answer !== read()) input.value = typeof answer === "number" ? String(answer) : "";
    },
    isRefusing: () => input.value.trim() !== "" && read() === null,
  };
}
