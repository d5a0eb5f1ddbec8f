/** Keeps the reader's place while outputs above it change, and until the next opening. */

import type { Cell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { codeCells, storageKey } from "../notebook";
import { openingCells, wasReached } from "./plan";

/** A cell, and how many pixels its top lies below the top of the view. */
interface Anchor {
  cell: string;
  offset: number;
}

export class Place {
  private anchor: Anchor | null = null;
  private isRestored = false;
  private scrollTop = 0;
  private view: HTMLElement;

  constructor(private panel: NotebookPanel) {
    const { content } = panel;
    this.view = content.outerNode;
    this.view.addEventListener("scroll", () => this.keep());
    const observer = new ResizeObserver(() => this.keep());
    observer.observe(content.viewportNode);
    panel.disposed.connect(() => observer.disconnect());
  }

  /** Go to where the notebook was left, unless the reader has already moved. */
  restore(): void {
    if (this.anchor ?? this.isRestored) return;
    this.isRestored = true;
    const cells = codeCells(this.panel);
    const last = cells.findLast((cell) => wasReached(cell) && !openingCells(cells).includes(cell));
    const left = JSON.parse(localStorage.getItem(this.key()) ?? "null") as Anchor | null;
    if (cells.some(wasReached))
      this.anchor = left ?? (last ? { cell: last.model.id, offset: 40 } : null);
    const index = this.panel.content.widgets.findIndex((cell) => cell === this.anchorCell());
    if (index > 0) this.panel.content.activeCellIndex = index;
    this.keep();
  }

  /** Keep this cell still, if it is in view, and not the one at the top. */
  hold(cell: Cell): void {
    this.keep();
    const offset = this.offsetOf(cell);
    if (offset > 0 && offset < this.view.clientHeight)
      this.anchor = { cell: cell.model.id, offset };
  }

  private keep(): void {
    const { view } = this;
    if (!view.clientHeight || this.panel.isDisposed) return;
    const moved = view.scrollTop - this.scrollTop;
    const shrank = moved < 0 && view.scrollTop + view.clientHeight >= view.scrollHeight - 1;
    const scrolled = moved !== 0 && !shrank;
    const cell = this.anchorCell();
    if (cell && this.anchor) {
      const drift = this.offsetOf(cell) - this.anchor.offset + (scrolled ? moved : 0);
      if (Number.isFinite(drift) && Math.abs(drift) > 1) view.scrollTop += drift;
    }
    this.scrollTop = view.scrollTop;
    if (!scrolled) return;
    const top = this.panel.content.widgets.findLast((each) => this.offsetOf(each) <= 0);
    const first = top ?? this.panel.content.widgets[0];
    if (first) this.anchor = { cell: first.model.id, offset: Math.round(this.offsetOf(first)) };
    localStorage.setItem(this.key(), JSON.stringify(this.anchor));
  }

  private anchorCell(): Cell | undefined {
    return this.panel.content.widgets.find(({ model }) => model.id === this.anchor?.cell);
  }

  private offsetOf({ node }: Cell): number {
    if (!node.offsetHeight) return Infinity; // under a folded heading
    return node.getBoundingClientRect().top - this.view.getBoundingClientRect().top;
  }

  private key(): string {
    return storageKey("lifelab_anchor", this.panel.context.path);
  }
}
