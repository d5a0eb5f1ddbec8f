import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import { IRenderMimeRegistry } from "@jupyterlab/rendermime";

import { MIME_TYPE, PuzzleView } from "./view";

export const puzzles: JupyterFrontEndPlugin<void> = {
  id: "lifelab:puzzles",
  description: "Shows a puzzle's answer field, and writes each click into its cell.",
  autoStart: true,
  requires: [IRenderMimeRegistry],
  activate(_app, registry: IRenderMimeRegistry) {
    registry.addFactory({
      mimeTypes: [MIME_TYPE],
      safe: true,
      defaultRank: 0,
      createRenderer: ({ sanitizer }) => new PuzzleView(sanitizer),
    });
  },
};
