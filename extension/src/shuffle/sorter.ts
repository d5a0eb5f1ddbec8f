/** Tiles to order and indent: by dragging, with the arrow keys, or with four buttons. */

import { element } from "../dom";

export type Direction = keyof typeof MOVES;

export const INDENT = "    ";
const MAX_DEPTH = 6;
const STEP_PX = 32; // one level of indentation, as in `shuffle.css`
const MOVES = {
  Up: { sign: "↑", down: -1, deeper: 0 },
  Down: { sign: "↓", down: 1, deeper: 0 },
  Left: { sign: "←", down: 0, deeper: -1 },
  Right: { sign: "→", down: 0, deeper: 1 },
};

const depthOf = (line: string) => Math.round(line.search(/\S/) / INDENT.length);
const within = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

/** The tiles stay where they are, and the lines move through them. */
export function sorter(
  lines: string[],
  labels: Record<Direction, string>,
  change: (lines: string[]) => void,
) {
  let chosen = 0;
  const tiles = lines.map((_, at) =>
    element("div", { tabIndex: 0, onfocus: () => show(lines, at) }),
  );
  const list = element("div", { className: "lifelab-tiles" }, ...tiles);
  const show = (now: string[], choice = chosen) => {
    [lines, chosen] = [now, choice];
    tiles.forEach((tile, at) => {
      const line = lines[at] ?? "";
      tile.textContent = line.trim();
      tile.style.marginLeft = `${depthOf(line) * STEP_PX}px`;
      tile.ariaCurrent = String(at === chosen);
    });
  };
  const move = (start: string[], from: number, to: number, deeper: number) => {
    const [line = "", moved] = [start[from], start.filter((_, at) => at !== from)];
    const place = within(to, 0, moved.length);
    moved.splice(
      place,
      0,
      INDENT.repeat(within(depthOf(line) + deeper, 1, MAX_DEPTH)) + line.trim(),
    );
    show(moved, place);
  };
  const finish = () => {
    change(lines);
    tiles[chosen]?.focus({ preventScroll: true });
  };
  const nudge = (direction: Direction) => {
    move(lines, chosen, chosen + MOVES[direction].down, MOVES[direction].deeper);
    finish();
  };

  list.onpointerdown = (first) => {
    const [start, from] = [lines, tiles.indexOf(first.target as HTMLDivElement)];
    if (first.button !== 0 || !first.isPrimary || from < 0) return;
    show(start, from);
    list.setPointerCapture(first.pointerId);
    list.onpointermove = ({ clientX, clientY, isPrimary }) => {
      const to = tiles.findLastIndex((tile) => tile.getBoundingClientRect().top <= clientY);
      if (isPrimary) move(start, from, to, Math.round((clientX - first.clientX) / STEP_PX));
    };
  };
  list.onpointerup = list.onpointercancel = () => {
    list.onpointermove = null;
    finish();
  };
  list.onkeydown = (event) => {
    const direction = event.key.replace(/^Arrow/, "");
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Enter") return;
    event.stopPropagation(); // JupyterLab would take a letter for a command
    if (!(direction in MOVES)) return;
    event.preventDefault();
    nudge(direction as Direction);
  };

  const arrows = (Object.keys(MOVES) as Direction[]).map((direction) => {
    const title = labels[direction];
    const looks = { className: "lifelab-action", title, ariaLabel: title, tabIndex: -1 };
    return element("button", { ...looks, onclick: () => nudge(direction) }, MOVES[direction].sign);
  });
  show(lines);
  return { list, arrows, show, finish };
}
