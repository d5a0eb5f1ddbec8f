import type { NotebookPanel } from "@jupyterlab/notebook";

import { element } from "./dom";

/** Show a line at the notebook's foot, in place of the last of its kind. No text takes it away. */
export function say(panel: NotebookPanel, kind: string, text = "", label = "", act?: () => void) {
  const part = (parent: Element, className: string) =>
    parent.querySelector(`.${className}`) ?? parent.appendChild(element("div", { className }));
  const line = part(part(panel.node, "lifelab-status"), `lifelab-${kind}`);
  const button = element("button", { onclick: act ?? (() => say(panel, kind)) }, label);
  line.role = "status";
  line.replaceChildren(...(text ? [text] : []), ...(text && label ? [button] : []));
}
