// Keeps one Python started ahead, and hands it to the next kernel that JupyterLite makes.
// The first one starts while the app still loads, the others while the pupil works.
(() => {
  const { kernelPlugin } = JSON.parse(document.getElementById("lifelab-data").textContent);
  const element = document.getElementById("jupyter-config-data");
  const KERNEL_WORKER = /\/comlink\.worker\./;
  const OUTPUTS = ["display_data", "execute_result"];
  const QUIET_MILLISECONDS = 4000; // a lesson's first cells need the processor more
  const BrowsersWorker = Worker;
  let spare;
  let running; // the last spare that has begun to run

  function startSpare() {
    const settings = JSON.parse(element.textContent).litePluginSettings[kernelPlugin];
    const url = new URL("worker.mjs", new URL(settings.pyodideUrl, location.href));
    const name = JSON.stringify(settings.loadPyodideOptions.env);
    const worker = (spare ??= new BrowsersWorker(url, { type: "module", name }));
    worker.addEventListener("message", () => (running = worker), { once: true });
  }

  /** Files reach Python through the service worker, which overlooks a worker that still loads. */
  function replaceOverlooked() {
    if (!spare || spare === running) return;
    spare.terminate();
    spare = undefined;
    startSpare();
  }

  function takeSpare() {
    startSpare();
    const worker = spare;
    spare = undefined;
    worker.addEventListener("message", function afterFirstOutput({ data }) {
      if (!OUTPUTS.includes(data?._kernelMessage?.type)) return;
      worker.removeEventListener("message", afterFirstOutput);
      setTimeout(startSpare, QUIET_MILLISECONDS);
    });
    return worker;
  }

  // A kernel on a cross-origin isolated page uses another worker, and would never take a spare.
  if (crossOriginIsolated) return;
  // Only Chromium is known to give a running worker to a service worker that comes later.
  if (navigator.serviceWorker?.controller || navigator.userAgentData) {
    new MutationObserver(startSpare).observe(element, { childList: true });
  }
  navigator.serviceWorker?.addEventListener("controllerchange", replaceOverlooked);
  window.Worker = new Proxy(BrowsersWorker, {
    construct: (target, [url, options]) =>
      KERNEL_WORKER.test(url) ? takeSpare() : new target(url, options),
  });
})();
