/** A page that is open in a tab shows what its file holds now, as after grading again. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { IDocumentManager } from "@jupyterlab/docmanager";
import type { Widget } from "@lumino/widgets";

export const freshPages: JupyterFrontEndPlugin<void> = {
  id: "lifelab:fresh-pages",
  autoStart: true,
  requires: [IDocumentManager],
  optional: [ILabShell],
  activate: (_app, documents: IDocumentManager, shell: ILabShell | null) => {
    shell?.currentChanged.connect((_shell, { newValue }) => {
      if (newValue) reloadIfChanged(documents, newValue).catch(console.warn);
    });
  },
};

async function reloadIfChanged(documents: IDocumentManager, tab: Widget): Promise<void> {
  const context = documents.contextForWidget(tab);
  if (!context?.isReady || !context.path.endsWith(".html")) return;
  const file = await documents.services.contents.get(context.path, { content: false });
  if (file.last_modified === context.contentsModel?.last_modified || context.model.dirty) return;
  await context.revert();
}
