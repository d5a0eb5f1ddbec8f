/** Sends JupyterLab's own loading and saving of notebooks through their writers. */

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import {
  type Contents,
  type IContentProvider,
  IDefaultDrive,
  IServerSettings,
  ServerConnection,
  type ServiceManagerPlugin,
} from "@jupyterlab/services";

import { Folder } from "../bar/files/folder";
import { ON_SITE } from "../notebook";
import { reasonOf, wordsFor } from "../words";
import { Writer, writers } from ".";
import { read } from "./file";

const ID = "lifelab:saving";
/** JupyterLab asks which version to throw away when a file's hash changes. This one never does. */
const SAME = { hash: ID };

const saving: JupyterFrontEndPlugin<void> = {
  id: ID,
  description: "Saves each change of a notebook, and merges what another tab has saved.",
  autoStart: true,
  requires: [IDefaultDrive, INotebookTracker],
  activate(app, drive: Contents.IDrive, tracker: INotebookTracker) {
    drive.contentProviderRegistry?.register(ID, provider(app.serviceManager.contents));
    const factory = app.docRegistry.getWidgetFactory("Notebook");
    if (factory) factory.contentProviderId = ID;
    factory?.widgetCreated.connect((_, view) => {
      const panel = view as NotebookPanel;
      if (!writers.has(panel.context)) new Writer(panel, new Folder(app, tracker));
    });
    for (const event of ["beforeunload", "blur", "focus", "pagehide", "visibilitychange"]) {
      addEventListener(event, () => writers.forEach((writer) => void writer.sync()));
    }
  },
};

function provider(contents: Contents.IManager): IContentProvider {
  const writerOf = (path: string) => [...writers].find(([context]) => context.path === path)?.[1];
  return {
    async get(path, options) {
      const writer = writerOf(path);
      if (!options?.content)
        return { ...(writer?.file ?? (await contents.get(path, { content: false }))), ...SAME };
      const file = await read(contents, path).catch((error: Error) => {
        throw new Error(error instanceof SyntaxError ? wordsFor().damaged : reasonOf(error));
      });
      return { ...file, ...SAME, content: writer?.load(file) ?? (file.content as unknown) };
    },
    async save(path, options) {
      const writer = writerOf(path);
      if (!writer?.file) return contents.save(path, { ...options, contentProviderId: undefined });
      await writer.write().catch((error: unknown) => {
        // The writer says why and tries again. By this name JupyterLab opens no dialog as well.
        throw Object.assign(new Error(reasonOf(error)), { name: "ModalCancelError" });
      });
      return writer.file;
    },
  };
}

const connection: ServiceManagerPlugin<ServerConnection.ISettings> = {
  id: "lifelab:connection",
  description: "Says in the menus' language that the server is gone, in whichever dialog.",
  autoStart: true,
  provides: IServerSettings,
  activate: () =>
    ServerConnection.makeSettings({
      fetch: (...request) =>
        fetch(...request).catch((error: Error) => {
          throw error instanceof TypeError ? new TypeError(wordsFor().offline) : error;
        }),
    }),
};

export const plugins = ON_SITE ? [saving] : [saving, connection];
