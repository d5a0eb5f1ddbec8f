/**
 * Keeps one Python started ahead, and hands it to the next kernel that JupyterLite makes.
 * The first one starts while the app still loads, the others while the pupil works.
 */

import { show } from "./problems";

const KERNEL_WORKER = /\/comlink\.worker\./;
const OUTPUTS = ["display_data", "execute_result"];
const QUIET_MILLISECONDS = 4000; // a lesson's first cells need the processor more

type Message = MessageEvent<"running" | "failed" | { _kernelMessage?: { type: string } }>;

/** Files reach Python through JupyterLite's service worker, which has to serve this page. */
export async function keepServiceWorker(version: string): Promise<void> {
  const { controller } = navigator.serviceWorker ?? {};
  // Without this note JupyterLite replaces it, and a quick kernel gets no files.
  if (controller) localStorage.setItem(`${controller.scriptURL}-version`, version);
  // After Ctrl+F5 only a new one takes the page over.
  else await (await navigator.serviceWorker?.getRegistration())?.unregister();
}

/** `make` starts a kernel's worker. */
export function keepSpare(make: (kind: typeof Worker) => Worker): void {
  const BrowsersWorker = Worker;
  let spare: Worker | undefined;
  let running: Worker | undefined; // the last one that has begun to run

  function start(): Worker {
    if (spare) return spare;
    const worker = (spare = make(BrowsersWorker));
    const fail = () => (worker === spare ? discard() : show("offline"));
    worker.addEventListener("message", ({ data }: Message) => {
      if (data === "running") running = worker;
      if (data === "failed") fail();
    });
    worker.addEventListener("error", () => worker === running || fail());
    return worker;
  }

  function discard(): void {
    spare?.terminate();
    spare = undefined;
  }

  function take(): Worker {
    const worker = start();
    spare = undefined;
    worker.addEventListener("message", function afterFirstOutput({ data }: Message) {
      if (typeof data !== "object" || !OUTPUTS.includes(data._kernelMessage?.type ?? "")) return;
      worker.removeEventListener("message", afterFirstOutput);
      setTimeout(start, QUIET_MILLISECONDS);
    });
    return worker;
  }

  // Where a server isolates the page, JupyterLite would use a worker other than ours.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });
  // Only Chromium is known to give a running worker to a service worker that comes later.
  if (navigator.serviceWorker?.controller || "userAgentData" in navigator) start();
  // The service worker overlooks a worker that still loads.
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (!spare || spare === running) return;
    discard();
    start();
  });
  window.Worker = new Proxy(BrowsersWorker, {
    construct: (kind, [url, options]: ConstructorParameters<typeof Worker>) =>
      KERNEL_WORKER.test(String(url)) ? take() : new kind(url, options),
  });
}
