// Input, focus and acknowledgements for the ipycanvas canvas beside this widget.

// ipycanvas's own listeners scroll the page on a click, swallow the wheel and report every move.
const SILENCED = ["mousedown", "mousemove", "mouseup", "mouseout", "wheel",
  "touchstart", "touchmove", "touchend", "touchcancel"];

/** Whether a key belongs to JupyterLab or the browser: Tab, Ctrl+S, Shift+Enter, F5... */
function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey
    || /^(Tab|Escape|Shift|Control|Meta|Alt|AltGraph|Page\w+|F\d+)$/.test(event.key)
    || (event.key === "Enter" && event.shiftKey);
}

/** A board stays on the page after its kernel has ended, and then has nobody to tell. */
function tell(model, message) {
  try {
    model.send(message);
  } catch (error) {
    if (error.message !== "Cannot send") throw error;
  }
}

function watchPointer(model, surface, signal) {
  let pressed = null; // the pointer that is down; a second finger is ignored
  let waiting = [];
  let zoomedAt = 0;

  const wants = (name) => surface.classList.contains(`lifelab-${name}`);
  const flush = () => {
    if (waiting.length) tell(model, { type: "pointer", events: waiting });
    waiting = [];
  };
  const report = (kind, event) => {
    const canvas = surface.querySelector("canvas");
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    if (!Number.isFinite(x + y)) return;
    waiting.push([kind, x, y, event.shiftKey]);
    if (kind !== "drag" && kind !== "hover") flush();
    else if (waiting.length === 1) setTimeout(flush, 25);
  };
  const on = (type, listener) =>
    surface.addEventListener(type, listener, { capture: true, passive: false, signal });

  for (const type of SILENCED) on(type, (event) => event.stopPropagation());
  on("mousedown", (event) => event.preventDefault());
  on("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pressed = event.pointerId;
    report("down", event);
    surface.setPointerCapture(pressed); // so that a release outside is heard
    surface.focus({ preventScroll: true });
  });
  on("pointermove", (event) => {
    if (event.pointerId === pressed) report("drag", event);
    else if (pressed === null && wants("hover")) report("hover", event);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      if (event.pointerId !== pressed) return;
      pressed = null;
      report("up", event);
    });
  }
  on("pointerleave", (event) => {
    if (event.target === surface && pressed === null && wants("hover")) report("leave", event);
  });
  on("wheel", (event) => {
    if (!event.ctrlKey || !wants("zoom")) return;
    event.preventDefault();
    if (event.timeStamp - zoomedAt < 80) return; // a touchpad sends dozens for one pinch
    zoomedAt = event.timeStamp;
    report(event.deltaY < 0 ? "zoom-in" : "zoom-out", event);
  });
}

function watchKeys(model, surface, signal) {
  // The canvas would swallow every key, so the box around it holds the focus.
  surface.tabIndex = 0;
  surface.setAttribute("role", "application");
  surface.setAttribute("aria-label", model.get("label"));
  surface.addEventListener("focusin", () => surface.focus({ preventScroll: true }), { signal });
  surface.addEventListener("keydown", (event) => {
    const undo = (event.ctrlKey || event.metaKey) && !event.shiftKey && /^[zя]$/i.test(event.key);
    if (isShortcut(event) && !undo) return;
    event.preventDefault();
    event.stopPropagation();
    const key = undo ? "undo" : event.key;
    tell(model, { type: "key", key, repeat: event.repeat, shift: event.shiftKey });
  }, { signal });
}

/** Keep "x" and "d d" on a control from cutting and deleting the notebook's cell. */
function guard(shell, signal) {
  shell.tabIndex = -1; // a click between the controls keeps the focus inside, too
  // A cell's other controls, such as the check boxes of `interact`, count as the board's own.
  const area = shell.closest(".jp-Cell-outputArea") ?? shell;
  const isOurs = ({ target }) => target.closest(".lifelab-shell") === shell
    || (!target.closest(".lifelab-shell") && target.closest(".widget-interact, .jupyter-button"));
  area.addEventListener("keydown", (event) => {
    if (isOurs(event) && !isShortcut(event)) event.stopPropagation();
  }, { signal });
  // After a click on a button, Space should pause and not press that button again.
  area.addEventListener("click", (event) => {
    if (event.detail > 0 && isOurs(event) && event.target.closest("button, [type=checkbox]")) {
      shell.querySelector(".lifelab-surface").focus({ preventScroll: true });
    }
  }, { signal });
}

/**
 * Frames arrive unevenly, so at 60 a second one in five would be drawn over before it is seen.
 * Such a frame waits until the last has been shown, unless more are waiting behind it.
 * `switchCanvas` is private to ipycanvas, and begins each frame.
 */
function showEveryFrame(manager) {
  if (Object.hasOwn(manager, "switchCanvas")) return;
  const begin = manager.switchCanvas.bind(manager);
  const shown = new Map();
  let waiting = 0;
  manager.on("msg:custom", () => waiting++);
  manager.switchCanvas = async (canvas) => {
    waiting = Math.max(waiting - 1, 0);
    if (waiting < 2 && !document.hidden) await shown.get(canvas);
    shown.set(canvas, new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    return begin(canvas);
  };
}

/** Tell the kernel what has been painted, but only while somebody can see it. */
async function acknowledge(model, el, signal) {
  const canvas = await model.widget_manager.get_model(model.get("canvas_id"));
  if (signal.aborted) return;
  showEveryFrame(canvas.get("_canvas_manager"));
  let visible = false;
  const answer = (question) => {
    if (visible) requestAnimationFrame(() => tell(model, { type: "answer", ...question }));
  };
  const observer = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    answer({ repaint: true });
  }, { scrollMargin: "150px" });
  observer.observe(el);
  canvas.on("msg:custom", answer);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    canvas.off("msg:custom", answer);
  });
}

function render({ model, el }) {
  const controller = new AbortController();
  const { signal } = controller;
  el.classList.add("lifelab-bridge");
  // The boxes around `el` exist only once it has been laid out.
  const placed = new ResizeObserver(() => {
    const surface = el.closest(".lifelab-surface");
    const canvas = surface?.querySelector("canvas");
    if (!canvas || !el.isConnected) return;
    placed.disconnect();
    canvas.tabIndex = -1;
    watchPointer(model, surface, signal);
    watchKeys(model, surface, signal);
    guard(surface.closest(".lifelab-shell"), signal);
    acknowledge(model, el, signal);
    surface.dataset.ready = "";
  });
  placed.observe(el);
  return () => {
    placed.disconnect();
    controller.abort();
  };
}

export default { render };
