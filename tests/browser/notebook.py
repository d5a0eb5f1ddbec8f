"""Drive the notebook that is open in a JupyterLab or JupyterLite page."""

import ast
import re
from contextlib import contextmanager

PANEL = "window.jupyterapp.shell.currentWidget"
# A hidden tab keeps its layout, and so counts as visible.
SHOWN = ".jp-NotebookPanel:visible:not([aria-hidden=true], [style*='content-visibility: hidden'])"

# JupyterLab and ipywidgets throw these if a kernel ends in the middle of their own messages.
KERNEL_IS_GONE = re.compile("Cannot (send|close)|Canceled future|Kernel is dead|is disconnected")
OUR_SCRIPT = re.compile("blob:|extensions/lifelab/")

EXECUTE = f"""async expression => {{
    const kernel = {PANEL}.sessionContext.session.kernel;
    const request = {{code: "", silent: true, store_history: false, stop_on_error: false,
                      user_expressions: {{value: expression}}}};
    const reply = (await kernel.requestExecute(request).done).content;
    return reply.status === "ok" ? reply.user_expressions.value : reply;
}}"""

READ = """async path => {
    const read = () => jupyterapp.serviceManager.contents.get(path, {content: true});
    const pause = () => new Promise(done => setTimeout(done, 200));
    let file = read();
    for (let tries = 0; tries < 20; tries++) file = file.catch(() => pause().then(read));
    return (await file).content;
}"""


def literal(text):
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


class Notebook:
    """Cells are counted from 0, Markdown cells included; negative indices count from the end."""

    def __init__(self, page, path, language):
        self.page = page
        self.path = path
        self.language = language
        self.errors = []
        self.slow_loads = []
        page.on("pageerror", self._note)

    def _note(self, error):
        text = error.stack or str(error)
        # A busy machine makes anywidget complain of a slow load, which our widgets outlive.
        if "[anywidget] Failed to initialize model" in text:
            self.slow_loads.append(text)
        elif OUR_SCRIPT.search(text) or not KERNEL_IS_GONE.search(text):
            self.errors.append(text)

    def cell(self, index):
        return self.page.locator(f"{SHOWN} .jp-Notebook .jp-Cell").nth(self._position(index))

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def source(self, index):
        return self.page.evaluate(f"{self._model(index)}.getSource()")

    def set_source(self, index, text):
        self.page.evaluate(f"text => {self._model(index)}.setSource(text)", text)

    def find(self, text):
        """The index of the first code cell that holds `text`."""
        found = (c["cell_type"] == "code" and text in c["source"] for c in self.cells())
        return list(found).index(True)

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    @contextmanager
    def throttled(self, rate):
        """Slow the page's scripts down by this factor."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        yield
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def run(self, index, wait=True):
        """Run a cell. Pass `wait=False` for one that does not finish."""
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {self._position(index)}")
        self.command("notebook:run-cell", wait=wait)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def command(self, name, wait=True, **args):
        """Execute one of JupyterLab's commands."""
        script = """async ([name, args, wait]) => {
            const done = window.jupyterapp.commands.execute(name, args);
            if (wait) await done;
        }"""
        self.page.evaluate(script, [name, args, wait])

    def choose(self, label):
        """Click an entry of the lesson bar's last menu."""
        self.page.locator(f"{SHOWN} .lifelab-lesson-row > [aria-haspopup]").last.click()
        self.page.locator(".lifelab-menu").get_by_role("menuitem", name=label).click()

    def show_all(self):
        """Show JupyterLab's tabs, menus and file list until the page is loaded again."""
        self.page.evaluate("""async () => {
            await jupyterapp.restored;
            jupyterapp.shell.mode = "multiple-document";
        }""")
        self.page.locator(".jp-DirListing").wait_for()

    def evaluate(self, expression):
        """A Python expression's value in the kernel, or its repr if that is no literal."""
        reply = self.page.evaluate(EXECUTE, f"repr(({expression}))")
        if reply["status"] != "ok":
            raise RuntimeError(f"{expression}: {reply.get('ename')}: {reply.get('evalue')}")
        return literal(ast.literal_eval(reply["data"]["text/plain"]))

    def wait_until(self, expression, seconds=30):
        """Wait until a Python expression is true in the kernel."""
        for _ in range(seconds * 20):
            if self.evaluate(f"bool({expression})"):
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError(expression)

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")
        return self.path

    def stored(self, path=None):
        """A file's content, by default this one's. Jupyter empties a file while it saves it."""
        return self.page.evaluate(READ, path or self.page.evaluate(f"{PANEL}.context.path"))

    def reload(self):
        """Reload the page. The kernel lives on; what was not saved is lost."""
        self.page.reload()
        self.wait_for_kernel()

    def restart(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def reopen(self):
        """Close the notebook's tab without saving, which ends its kernel, and open it again."""
        path = self.page.evaluate(f"{PANEL}.context.path")
        self.page.evaluate(f"""async () => {{
            const panel = {PANEL};
            await panel.sessionContext.shutdown();
            panel.dispose();
        }}""")
        self.command("docmanager:open", path=path)
        self.wait_for_kernel()

    def settle(self):
        """Wait until the extension has nothing left to run or save."""
        idle = f"{PANEL}.node.dataset.lifelab === 'idle'"
        self.page.wait_for_function(idle, polling=50, timeout=120_000)

    def wait_for_cells(self):
        """Wait until the notebook shows, whether or not Python has started."""
        self.page.wait_for_function(
            f"""() => {{
                const context = window.jupyterapp?.shell.currentWidget?.context;
                return context?.path.endsWith({self.path.name!r}) && context.isReady
                    && !document.getElementById("jupyterlab-splash");
            }}""",
            polling=50,
            timeout=120_000,
        )

    def wait_for_kernel(self):
        """In one of lifelab's own notebooks, also wait for what runs by itself."""
        self.wait_for_cells()
        if self.page.evaluate(f"{PANEL}.hasClass('lifelab-notebook')"):
            self.settle()
            return
        connected = f"{PANEL}.sessionContext.session?.kernel?.connectionStatus === 'connected'"
        self.page.wait_for_function(connected, polling=50, timeout=120_000)
        speak = f"__import__('lifelab').set_language({self.language!r})" if self.language else "0"
        self.evaluate(speak)

    def _position(self, index):
        return index if index >= 0 else index + self.page.evaluate(f"{PANEL}.model.cells.length")

    def _model(self, index):
        return f"{PANEL}.model.cells.get({self._position(index)}).sharedModel"
