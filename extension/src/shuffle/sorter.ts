/** Tiles to order and indent: by dragging, with the arrow keys, or with four buttons. */

import { element } from "../dom";
import { type Line, moved } from "./lines";

export type Direction = "Up" | "Down" | "Left" | "Right";

const STEP_PX = 32; // one level of indentation, as in `shuffle.css`
const MOVES: Record<Direction, [sign: string, down: number, deeper: number]> = {
  Up: ["↑", -1, 0],
  Down: ["↓", 1, 0],
  Left: ["←", 0, -1],
  Right: ["→", 0, 1],
};

/** The tiles stay where they are, and the lines move through them. */
export function sorter(
  lines: Line[],
  labels: Record<Direction, string>,
  change: (lines: Line[]) => void,
) {
  let chosen = 0;
  const tiles = lines.map((_, at) => element("div", { tabIndex: 0, onfocus: () => choose(at) }));
  const list = element("div", { className: "lifelab-tiles" }, ...tiles);
  const show = (now: Line[]) => {
    lines = now;
    tiles.forEach((tile, at) => {
      tile.textContent = lines[at]?.code ?? "";
      tile.style.marginLeft = `${(lines[at]?.depth ?? 0) * STEP_PX}px`;
      tile.ariaCurrent = String(at === chosen);
    });
  };
  const choose = (at: number) => {
    chosen = at;
    show(lines);
  };
  const place = (...move: Parameters<typeof moved>) => {
    [lines, chosen] = moved(...move);
    show(lines);
  };
  const focus = () => tiles[chosen]?.focus({ preventScroll: true });
  const finish = () => {
    change(lines);
    focus();
  };
  const nudge = (direction: Direction) => {
    const [, down, deeper] = MOVES[direction];
    place(lines, chosen, chosen + down, deeper);
    finish();
  };

  let drag: ((event: PointerEvent) => void) | null = null;
  list.onpointerdown = (first) => {
    const from = tiles.indexOf(first.target as HTMLDivElement);
    if (first.button !== 0 || !first.isPrimary || from < 0) return;
    const start = lines;
    choose(from);
    list.setPointerCapture(first.pointerId);
    drag = ({ clientX, clientY, pointerId }) => {
      if (pointerId !== first.pointerId) return;
      const to = tiles.findLastIndex((tile) => tile.getBoundingClientRect().top <= clientY);
      place(start, from, to, Math.round((clientX - first.clientX) / STEP_PX));
    };
  };
  list.onpointermove = (event) => drag?.(event);
  list.onpointerup = list.onpointercancel = () => {
    if (!drag) return;
    drag = null;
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
    const [title, onclick] = [labels[direction], () => nudge(direction)];
    const looks = { className: "lifelab-action", title, ariaLabel: title, tabIndex: -1 };
    return element("button", { ...looks, onclick }, MOVES[direction][0]);
  });
  show(lines);
  return { list, arrows, show, focus };
}
