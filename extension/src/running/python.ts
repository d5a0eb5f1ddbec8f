/** Starting and stopping a notebook's Python. Its half is `lifelab/widgets/front_end.py`. */

import type { ISessionContext } from "@jupyterlab/apputils";
import { PageConfig } from "@jupyterlab/coreutils";
import { KernelMessage } from "@jupyterlab/services";

import { type Language, ON_SITE } from "../notebook";

const STOP_SECONDS = ON_SITE ? 3 : 6;

const FRONT_END = `__import__("lifelab.widgets.front_end").widgets.front_end`;

/** The source that each cell last ran, by its id. A kernel outlives a reload of the page. */
type Ran = Record<string, string>;

/** Whether the notebook has a kernel, after starting one if need be. */
export async function start(session: ISessionContext): Promise<boolean> {
  await session.initialize();
  if (!session.session?.kernel) await session.startKernel();
  while (session.isRestarting && !session.isDisposed) await pause(0.05);
  return Boolean(session.session?.kernel);
}

/** Set the kernel up for a lesson. Null if it was stopped or lost meanwhile. */
export async function prepare(session: ISessionContext, language: Language): Promise<Ran | null> {
  const lessons = JSON.stringify(PageConfig.getOption("lifelabLessons") || "{}");
  // The notebook's folder goes last on the path, before a numpy.py in it can be imported.
  const code = [
    `__import__("sys").path.sort(key=lambda folder: folder == "")`,
    `${FRONT_END}.prepare("${language}", ${lessons})`,
  ];
  const reply = await ask(session, code.join("\n"));
  if (!reply) return null;
  if (reply.error?.includes("Interrupt")) {
    await session.restartKernel(); // half an import of numpy cannot be repeated
    return null;
  }
  return JSON.parse(reply.lastLine || "{}") as Ran; // without lifelab, the first cell says so
}

/** The files beside the notebook that have a module's name. Listing them is slow on the site. */
export async function hidingFiles(session: ISessionContext): Promise<string[]> {
  const reply = await ask(session, `${FRONT_END}.hiding_files()`);
  return JSON.parse(reply?.lastLine || "[]") as string[];
}

/** End the games that run in the background. */
export function stopPrograms(session: ISessionContext): Promise<unknown> {
  return ask(session, `__import__("lifelab.widgets.canvas.reruns").widgets.canvas.reruns.stop()`);
}

/** Restart Python unless it has `stopped` in time. */
export async function restartUnless(
  session: ISessionContext,
  stopped: Promise<unknown>,
): Promise<void> {
  const inTime = await Promise.race([stopped.then(() => true), pause(STOP_SECONDS)]);
  if (!inTime && !session.isDisposed) await session.restartKernel();
}

/** End the cell that was running when the page was closed, if the server's kernel is still at it. */
export async function endLeftOverRun(session: ISessionContext): Promise<void> {
  const kernel = session.session?.kernel;
  const known = [...session.sessionManager.running()].find(({ id }) => id === session.session?.id);
  if (!kernel || known?.kernel?.execution_state !== "busy") return;
  await kernel.interrupt().catch(console.warn);
  await restartUnless(session, ask(session, "pass"));
}

/** Run code outside any cell. Null if no reply will come. */
async function ask(
  session: ISessionContext,
  code: string,
): Promise<{ lastLine?: string; error?: string } | null> {
  const kernel = session.session?.kernel;
  if (!kernel || kernel.isDisposed) return null;
  const unseen = { silent: true, store_history: false, stop_on_error: false };
  const future = kernel.requestExecute({ code, ...unseen });
  let printed = "";
  future.onIOPub = (message) => {
    if (KernelMessage.isStreamMsg(message) && message.content.name === "stdout") {
      printed += message.content.text;
    }
  };
  const reply = await future.done.catch(() => null);
  if (reply?.content.status === "error") return { error: reply.content.ename };
  return reply?.content.status === "ok" ? { lastLine: printed.trim().split("\n").pop() } : null;
}

export function pause(seconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}
