"""The static site behind the interface of `Lab`, so that one test can run in both places."""

import json
from itertools import count

from tests.browser.lab import place
from tests.browser.static_site import LiteNotebook

UPLOAD = """async ([folder, files]) => {
    const {contents} = jupyterapp.serviceManager;
    await contents.get(folder).catch(async () =>
        contents.rename((await contents.newUntitled({type: "directory"})).path, folder));
    for (const name in files) await contents.save(`${folder}/${name}`, files[name]);
}"""


class SiteLab:
    """A test prepares its files in `root`. Opening one uploads all in its folder."""

    def __init__(self, visitor, root):
        self.visitor, self.root = visitor, root
        self._numbers = count(1)
        for language in ("de", "ru"):
            (root / language).mkdir()

    def open(self, notebook, *, language="de", wait=True):
        folder = language or "de"
        path = place(notebook, self.root, f"{folder}/test-{next(self._numbers)}.ipynb")
        nb = LiteNotebook(self.visitor.context.new_page(), path, language)
        nb.page.add_init_script(f"localStorage.setItem('lifelab-language', {folder!r})")
        nb.page.goto(f"{self.visitor.url}lab/index.html")
        nb.page.wait_for_function("window.jupyterapp?.shell.currentWidget")
        files = {file.name: _as_model(file) for file in path.parent.iterdir()}
        nb.page.evaluate(UPLOAD, [path.parent.name, files])
        nb.command("docmanager:open", path=path.relative_to(self.root).as_posix())
        nb.wait_for_kernel() if wait else nb.wait_for_cells()
        return nb


def _as_model(file):
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".ipynb":
        return {"type": "notebook", "format": "json", "content": json.loads(text)}
    return {"type": "file", "format": "text", "content": text}
