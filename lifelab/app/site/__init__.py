"""`lifelab site`: the whole course as a self-contained JupyterLite site."""

import tempfile
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

from lifelab.app.lessons import FOR_TEACHERS, SHIPPED, course, start_pages
from lifelab.app.site import app, kernel, pages
from lifelab.app.site.previews import previews, with_picture
from lifelab.app.site.publishing import check_archive, pack, publish, published_files
from lifelab.app.site.worksheets import place_worksheets
from lifelab.classroom.run.kit import site_files
from lifelab.errors import LifeError
from lifelab.language import COURSE, _

__all__ = ["build_site"]

EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel")
DESKS = {code: Path(code, name) for code, name in zip(COURSE, FOR_TEACHERS, strict=True)}


def build_site(out: Path, worksheets: Iterable[Path] = (), choice: Path | None = None) -> None:
    """Build the site apart, and change `out`, a folder or a ZIP file, only once it is complete."""
    if not all(map(find_spec, EXTRA)):
        message = _("Building the site needs more packages. In lifelab's folder, run: {command}")
        raise LifeError(message.format(command='pip install ".[site]"'))
    out = out.expanduser()
    as_zip = out.suffix.lower() == ".zip" and not out.is_dir()
    inspect, deliver = (check_archive, pack) if as_zip else (published_files, publish)
    try:
        inspect(out)  # refuses what is not ours before any work is done
        lessons = course(choice)
        added = place_worksheets(worksheets, taken=[*lessons, *DESKS.values()])
        print(_("Building the site …"), flush=True)
        with tempfile.TemporaryDirectory(prefix="lifelab-site-") as scratch:
            deliver(_build(lessons, added, Path(scratch)), out)
    except OSError as error:
        message = _("The site could not be written to {folder}: {reason}")
        raise LifeError(message.format(folder=out, reason=error)) from error


def _build(lessons: dict[Path, bytes], worksheets: dict[Path, bytes], scratch: Path) -> Path:
    site, contents = scratch / "site", scratch / "contents"
    lessons = {path: with_picture(lesson) for path, lesson in lessons.items()}
    desks = {path: (SHIPPED / path).read_bytes() for path in DESKS.values()}
    _write(lessons | worksheets | desks, contents)
    app.build_app(contents, site)
    python_files = kernel.python_files(app.kernel_extension(), lessons)
    python, python_files = kernel.in_own_folder("python", python_files)
    runner, runner_files = kernel.in_own_folder("runner", site_files())
    settings = {"litePluginSettings": kernel.kernel_settings(python), "lifelabRunnerUrl": runner}
    own = {
        app.CONFIG: app.configuration(site, contents, **settings),
        "index.html": pages.pupils_page(start_pages(lessons), worksheets),
        "teacher/index.html": pages.teachers_page(DESKS),
        "lab/index.html": pages.app_page(),
    }
    _write(own | previews(lessons) | python_files | runner_files, site)
    return site


def _write(files: Mapping[str, bytes] | Mapping[Path, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
