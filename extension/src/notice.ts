/** What a notebook tells and asks its reader. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { element } from "./dom";
import type { Words } from "./words";

/** Show a line at the notebook's foot, in place of the last of its kind. No text takes it away. */
export function say(panel: NotebookPanel, kind: string, text = "", label = "", act?: () => void) {
  const part = (parent: Element, className: string) =>
    parent.querySelector(`.${className}`) ?? parent.appendChild(element("div", { className }));
  const line = part(part(panel.node, "lifelab-status"), `lifelab-${kind}`);
  const button = element("button", { onclick: act ?? (() => say(panel, kind)) }, label);
  line.role = "status";
  line.replaceChildren(...(text ? [text] : []), ...(text && label ? [button] : []));
}

/** Whether "one" cell of a stranger's notebook may run, or "all". */
export async function askToRun(words: Words): Promise<string | undefined> {
  const buttons = [
    Dialog.cancelButton({ label: words.cancel }), // the default: a further Shift+Enter is no consent
    Dialog.createButton({ label: words.onlyThis, accept: false, actions: ["one"] }),
    Dialog.okButton({ label: words.runNotebook, actions: ["all"] }),
  ];
  const question = { title: words.askTitle, body: words.askBody, buttons, defaultButton: 0 };
  return (await showDialog(question)).button.actions[0];
}
