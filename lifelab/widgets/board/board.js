// ipywidgets tells a screen reader neither a switch's state nor a slider's name.
function describe(board) {
  for (const button of board.querySelectorAll(".widget-toggle-button")) {
    button.ariaPressed = button.classList.contains("mod-active");
  }
  for (const handle of board.querySelectorAll(".noUi-handle")) {
    handle.ariaLabel = handle.closest(".widget-slider").querySelector("label").textContent;
  }
  for (const text of board.querySelectorAll(".lifelab-problems")) text.role = "alert";
}

function render({ el }) {
  el.classList.add("lifelab-skin");
  let board = null;
  let planned = false;
  const changes = new MutationObserver((records) => {
    if (planned || records.every(({ target }) => target.closest(".widget-html"))) return;
    planned = true;
    setTimeout(() => {
      planned = false;
      describe(board);
    }, 50);
  });
  const placed = new ResizeObserver(() => {
    board = el.closest(".lifelab-board");
    if (!board) return;
    placed.disconnect();
    describe(board);
    changes.observe(board, { subtree: true, childList: true, attributeFilter: ["class"] });
  });
  placed.observe(el);
  return () => {
    placed.disconnect();
    changes.disconnect();
  };
}

export default { render };
