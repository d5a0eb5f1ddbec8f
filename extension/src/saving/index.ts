/** The one writer of an open notebook's file. It takes up what others saved before it writes. */

import type { INotebookContent } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";
import type { Contents } from "@jupyterlab/services";
import { Signal } from "@lumino/signaling";

import type { Folder } from "../bar/files/folder";
import { fill, WORDS } from "../bar/words";
import { languageOf, storageKey } from "../notebook";
import { say } from "../notice";
import { isOwn, SIGNATURE, signatureOf } from "../trust";
import { reasonOf, wordsFor } from "../words";
import { AS_NOTEBOOK, readIfChanged } from "./file";
import { haveSameText, merge } from "./merge";
import { showCells } from "./model";
import { Revisions } from "./revisions";

const DELAY_MS = 700;
const RETRY_MS = 3000;

export const writers = new Map<NotebookPanel["context"], Writer>();

/** Whether the notebook's present content has reached its file. If not, the notebook says why. */
export async function save({ context }: NotebookPanel): Promise<boolean> {
  return context.save().then(
    () => !context.isDisposed,
    () => false,
  );
}

export class Writer {
  isOwn = false;
  hasFailed = false;
  /** The file as it was last read or written. */
  file!: Contents.IModel;
  base!: INotebookContent;
  /** The notebook was "loaded" anew, "merged" with its file, or "written", which may have failed. */
  readonly done = new Signal<this, "loaded" | "merged" | "written">(this);
  private opened!: INotebookContent;
  private revisions = new Revisions();
  private queue: Promise<unknown> = Promise.resolve();
  private timer = 0;

  constructor(
    private panel: NotebookPanel,
    private folder: Folder,
  ) {
    const { context } = panel;
    writers.set(context, this);
    context.disposed.connect(() => writers.delete(context));
    void context.ready.then(() => {
      context.model.contentChanged.connect(() => this.noteChange());
      context.pathChanged.connect(() => this.noteChange());
      if (this.opened !== this.base) this.noteChange();
    });
  }

  /** What JupyterLab is to show of a file that it has asked for. */
  load(file: Contents.IModel): INotebookContent {
    const stored = file.content as INotebookContent;
    const draft = this.base ? undefined : this.revisions.takeDraft(file.path, stored);
    if (this.base) setTimeout(() => this.done.emit("loaded"));
    this.file = draft ? { ...file, last_modified: "" } : file;
    this.base = draft?.base ?? stored;
    this.opened = draft?.content ?? stored;
    this.isOwn = isOwn(file.path, this.opened);
    return this.opened;
  }

  /** The user has chosen to run this notebook. */
  adopt(): void {
    this.isOwn = true;
    this.noteChange();
  }

  /** The page is left, perhaps for good, or the pupil has come back to it. */
  async sync(): Promise<unknown> {
    const { isReady, model, path } = this.panel.context;
    if (!isReady) return;
    if (!model.dirty) return this.inTurn(() => this.takeUp()).catch(console.warn);
    const saved = save(this.panel); // first, since the storage may be too full for a draft
    this.revisions.putDraft(path, { base: this.base, content: this.content() });
    return saved;
  }

  write(): Promise<void> {
    return this.inTurn(async () => {
      const { context } = this.panel;
      const words = wordsFor(context.model);
      try {
        await this.takeUp();
        if (context.isDisposed) return;
        if (!this.file.writable) throw new Error(words.forbidden);
        const content = this.content();
        this.file = await this.folder.contents.save(context.path, { ...AS_NOTEBOOK, content });
        this.base = content;
        this.revisions.dropDraft(context.path, content);
        this.hasFailed = false;
        say(this.panel, "unsaved");
      } catch (error) {
        this.hasFailed = true;
        say(this.panel, "unsaved", `${reasonOf(error, words)} ${words.unsaved}`);
        this.saveIn(RETRY_MS);
        throw error;
      } finally {
        this.done.emit("written");
      }
    });
  }

  private noteChange(): void {
    const { model, path } = this.panel.context;
    this.revisions.changes++;
    // At once, so that every copy of the notebook is its owner's too.
    if (this.isOwn && languageOf(model)) {
      model.setMetadata(SIGNATURE, signatureOf(path, model.sharedModel));
    }
    model.dirty = true;
    this.saveIn(DELAY_MS);
  }

  private saveIn(milliseconds: number): void {
    this.timer ||= window.setTimeout(() => {
      const { context } = this.panel;
      this.timer = 0;
      if (!context.isDisposed && (context.model.dirty || this.hasFailed)) void save(this.panel);
    }, milliseconds);
  }

  private content(): INotebookContent {
    return this.revisions.stamped(this.panel.context.model.toJSON() as INotebookContent, this.base);
  }

  /** One step at a time among this browser's tabs. One that is frozen holds nobody up for long. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    let started: Promise<void> | undefined;
    const start = () => (started ??= step());
    const locked = async () => {
      const name = storageKey("lifelab_writer", this.panel.context.path);
      await navigator.locks.request(name, { signal: AbortSignal.timeout(RETRY_MS) }, start);
    };
    return (this.queue = this.queue.then(locked, locked).catch(start)); // plain HTTP has no locks
  }

  private async takeUp(): Promise<void> {
    const { context } = this.panel;
    const file = await readIfChanged(this.folder.contents, context.path, this.file);
    if (!file || context.isDisposed) return;

    const theirs = file.content as INotebookContent;
    const mine = this.content();
    const { cells, clash } = merge(this.base.cells, mine.cells, theirs.cells);
    if (clash) await this.putAside(theirs);
    // A file that knows nothing of what was typed here is a second version, not a later one.
    const isSafe = [cells, this.opened.cells].some((other) => haveSameText(mine.cells, other));
    if (!isSafe && !this.revisions.covers(theirs, this.base)) await this.putAside(mine);

    const merged = merge(this.base.cells, this.content().cells, theirs.cells).cells; // typing goes on
    this.isOwn = isOwn(context.path, theirs) && (this.isOwn || haveSameText(merged, theirs.cells));
    context.model.sharedModel.updateMetadata(theirs.metadata);
    showCells(context.model, merged, theirs.cells);
    [this.file, this.base] = [file, theirs];
    this.done.emit("merged");
  }

  private async putAside(version: INotebookContent): Promise<void> {
    const { model, path } = this.panel.context;
    const name = await this.folder.keep(path, version, WORDS[languageOf(model) ?? "de"]);
    say(this.panel, "kept", fill(wordsFor(model).kept, name), wordsFor(model).understood);
  }
}
