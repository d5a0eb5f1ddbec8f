"""A real `lifelab start` server and a browser, for tests, benchmarks and scripts:

with running_lab() as lab:
    nb = lab.open(["from lifelab import playground", "playground()"], language="ru")
    nb.run_all()
    nb.page.screenshot(path="playground.png")
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat

from lifelab.app.lab_settings import LOCALES
from lifelab.app.launch import STATE_FOLDER
from tests.browser.chromium import chromium
from tests.browser.notebook import Notebook

LAPTOP = {"width": 1366, "height": 768}
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Server:
    """`lifelab start` on a free port, with its working folder and Jupyter's files in `scratch`."""

    def __init__(self, scratch, *arguments, command=(sys.executable, "-m", "lifelab"), flags=()):
        self.root = scratch / "work"
        self.log = scratch / "server.log"
        folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
        flags = [*flags, "--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "start", "--dir", self.root, *arguments, "--", *flags],
                env=os.environ | {name: str(scratch / name) for name in folders},
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._wait_until_it_answers(scratch / "JUPYTER_RUNTIME_DIR")

    def _wait_until_it_answers(self, runtime):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            for path in runtime.glob("jpserver-*.json"):
                with suppress(ValueError, OSError):  # still being written, or not listening yet
                    self.info = json.loads(path.read_text(encoding="utf-8"))
                    self.url, self.token = self.info["url"], self.info["token"]
                    self.api("api/status")
                    return
            time.sleep(0.05)
        self.process.kill()
        raise RuntimeError(self.log.read_text(encoding="utf-8", errors="replace"))

    def api(self, path, method="GET", body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = Request(self.url + path, data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        with suppress(OSError, subprocess.TimeoutExpired):
            self.api("api/shutdown", "POST")
            self.process.wait(30)
        self.process.kill()
        self.process.wait()


class Lab:
    def __init__(self, server, browser):
        self.server = server
        self.browser = browser
        self.root = server.root
        self._numbers = count(1)
        self._pages = []
        self._contexts = {}  # kept, so that JupyterLab's scripts come from the cache
        self._as_started = shutil.copytree(self.root, self.root.with_name(f"new-{id(self)}"))

    def open(self, notebook, *, language="de", theme="light", touch=False, sidebar=True, wait=True):
        """Open cells (sources or cell dicts) or a notebook file; one outside `root` is copied."""
        number = next(self._numbers)
        path = place(notebook, self.root, f"{language or 'de'}/test-{number}.ipynb")
        self._set("translation-extension/plugin", locale=LOCALES.get(language, "en"))
        self._set("apputils-extension/themes", theme=f"JupyterLab {theme.title()}")
        nb = Notebook(self.new_page(touch), path, language)
        name = quote(path.relative_to(self.root).as_posix())
        nb.page.goto(
            f"{self.server.url}lab/workspaces/w{number}/tree/{name}?token={self.server.token}"
        )
        nb.wait_for_kernel() if wait else nb.wait_for_cells()
        if not sidebar:
            nb.page.evaluate("window.jupyterapp.shell.collapseLeft()")
        return nb

    def new_page(self, touch=False):
        if touch not in self._contexts:
            self._contexts[touch] = self.browser.new_context(viewport=LAPTOP, has_touch=touch)
        self._pages.append(self._contexts[touch].new_page())
        return self._pages[-1]

    def close_notebooks(self):
        """Close every page and shut every kernel down."""
        while self._pages:
            self._pages.pop().close()
        for session in self.server.api("api/sessions"):
            with suppress(OSError):
                self.server.api(f"api/sessions/{session['id']}", "DELETE")

    def reset(self):
        """Put the working folder and the browser's storage back to how they began."""
        self.close_notebooks()
        for path in self.root.iterdir():
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
        shutil.copytree(self._as_started, self.root, dirs_exist_ok=True)
        stores = {"origin": self.server.url.rstrip("/"), "storageTypes": "local_storage,indexeddb"}
        for context in self._contexts.values():
            with context.new_page() as page:
                context.new_cdp_session(page).send("Storage.clearDataForOrigin", stores)

    def _set(self, plugin, **settings):
        path = self.root / STATE_FOLDER / "settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")


def place(notebook, root, name):
    """The notebook's path in `root`. Cells, and a file from outside, are put there as `name`."""
    path = root / name
    path.parent.mkdir(exist_ok=True)
    if isinstance(notebook, str | Path):
        source = Path(notebook).resolve()
        return source if source.is_relative_to(root) else shutil.copyfile(source, path)
    write_notebook(notebook, path)
    return path


def write_notebook(cells, path, **metadata):
    cells = [
        nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else nbformat.from_dict(cell)
        for cell in cells
    ]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL, **metadata}), path
    )


@contextmanager
def running_lab(browser=None):
    if browser is None:
        with chromium() as browser, running_lab(browser) as lab:
            yield lab
        return
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        Server(Path(scratch).resolve(), "--lang", "de") as server,
    ):
        yield Lab(server, browser)
