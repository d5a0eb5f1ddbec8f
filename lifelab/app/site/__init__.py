"""`lifelab site`: the whole course as a self-contained JupyterLite site."""

import hashlib
import tempfile
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from lifelab.app.lessons import course, desks, start_pages
from lifelab.app.site import app, kernel
from lifelab.app.site.pages import page
from lifelab.app.site.previews import preview, with_picture
from lifelab.app.site.publishing import check_archive, pack, publish, published_files
from lifelab.app.site.worksheets import place_worksheets
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import FOR_TEACHERS
from lifelab.classroom.run.kit import site_files
from lifelab.errors import LifeError
from lifelab.language import COURSE, _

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
    site, contents, starts = scratch / "site", scratch / "contents", start_pages(lessons)
    lessons = {path: with_picture(lesson) for path, lesson in lessons.items()}
    _write(lessons | worksheets | desks(), contents)
    app.build_app(contents, site)
    python = _write_static(kernel.python_files(app.kernel_extension(), lessons), site)
    runner = _write_static(site_files(), site)
    titles = {path: read_notebook(text).title for path, text in worksheets.items()}
    own = {
        "index.html": page("landing.html", "section.html", starts=starts, titles=titles),
        "teacher/index.html": page("landing.html", "teacher_section.html", starts=DESKS),
        "lab/index.html": page("lab.html", "lab_words.html", version=version("jupyterlite-core")),
        app.CONFIG: app.configuration(site, contents, python, runner),
    }
    _write(own, site)
    _write({f"{path}.html": preview(text) for path, text in lessons.items()}, site / "previews")
    return site


def _write_static(files: dict[str, bytes], site: Path) -> str:
    """Returns their folder. It is named for its content, so that no cache mixes two builds."""
    folder = f"static/{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}/"
    _write(files, site / folder)
    return folder


def _write(files: Mapping[str, bytes] | Mapping[Path, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
