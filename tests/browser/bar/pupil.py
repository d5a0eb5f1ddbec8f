"""One pupil's page, on the desktop or the site, with the files of their working folder."""

import json
from pathlib import Path

from playwright.sync_api import expect

from lifelab.classroom.files import SHIPPED
from tests.browser.course import run_button

CONTENTS = "window.jupyterapp.serviceManager.contents"


class Pupil:
    """File names are those in the folder of the pupil's language."""

    def __init__(self, nb, language, on_site):
        self.nb, self.page, self.language, self.on_site = nb, nb.page, language, on_site

    def say(self, german, russian):
        return german if self.language == "de" else russian

    def button(self, german, russian, within=None):
        place = within or self.page.locator(".jp-NotebookPanel:visible")
        return place.get_by_role("button", name=self.say(german, russian), exact=True)

    def choose(self, german, russian):
        self.nb.choose(self.say(german, russian))

    def lesson(self, number):
        """A shipped lesson's file name and content."""
        (path,) = (SHIPPED / self.language).glob(f"{number}-*.ipynb")
        return path.name, json.loads(path.read_bytes())

    def write(self, name, notebook):
        model = {"type": "notebook", "format": "json", "content": notebook}
        self.page.evaluate(f"a => {CONTENTS}.save(...a)", [f"{self.language}/{name}", model])

    def read(self, name=""):
        return self.nb.stored(f"{self.language}/{name}".rstrip("/"))

    def names(self, start):
        return sorted(entry["name"] for entry in self.read() if entry["name"].startswith(start))

    def open(self, name, notebook=None, *, run=False):
        """Close all else, and open a notebook once it has its bar. `run` makes it the pupil's."""
        self.close_all()
        if notebook:
            self.write(name, notebook)
        self.nb.command("docmanager:open", path=f"{self.language}/{name}")
        self.wait_for(name)
        if run:
            run_button(self.nb).click()
            self.nb.settle()
        return self.nb

    def wait_for(self, name):
        self.nb.path = Path(name)
        self.nb.wait_for_cells()
        expect(self.page.locator(".lifelab-lesson-bar:visible")).to_be_visible()

    def anew(self, action):
        """Do something after which the notebook is closed and opened again."""
        old = self.page.locator(".jp-NotebookPanel:visible").get_attribute("id")
        action()
        expect(self.page.locator(f"[id='{old}']")).to_have_count(0)
        self.wait_for(self.nb.path.name)

    def start_again(self):
        self.choose("Von vorn beginnen", "Начать заново")
        self.anew(self.page.locator(".jp-Dialog .jp-mod-accept").click)

    def close_all(self):
        self.page.evaluate("""async () => {
            for (const panel of [...window.jupyterapp.shell.widgets("main")]) {
                if (!panel.sessionContext) continue;
                if (panel.context.model.dirty) await panel.context.save();
                await panel.sessionContext.initialize();
                await panel.sessionContext.shutdown();
                panel.dispose();
            }
        }""")

    def index(self, **data):
        """Of the first cell with this data under `lifelab`."""
        cells = self.nb.cells()
        found = (data.items() <= cell["metadata"].get("lifelab", {}).items() for cell in cells)
        return list(found).index(True)


def text_of(notebook):
    return "\n".join("".join(cell["source"]) for cell in notebook["cells"])


def with_answer(notebook, exercise, source, role="answer"):
    """A copy of the notebook in which a pupil has written this."""
    copy = json.loads(json.dumps(notebook))
    for cell in copy["cells"]:
        data = cell["metadata"].get("lifelab", {})
        if (data.get("exercise"), data.get("role")) == (exercise, role):
            cell["source"] = source
            return copy
    raise LookupError(exercise)
