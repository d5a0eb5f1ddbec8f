"""`lifelab site`: the whole course as a self-contained JupyterLite site."""

import tempfile
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from lifelab.app.lessons import SHIPPED, pupil_notebooks
from lifelab.app.site.app import build_app
from lifelab.app.site.pages import write_pages
from lifelab.app.site.publishing import check_archive, pack, publish, published_files
from lifelab.app.site.runtime import write_runtime
from lifelab.app.site.worksheets import place_worksheets
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.runtime.downloads import download

__all__ = ["build_site"]

EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel")


def build_site(out: Path, worksheets: Iterable[Path] = ()) -> None:
    """Build the site apart, and change `out`, a folder or a ZIP file, only once it is complete."""
    if not all(map(find_spec, EXTRA)):
        message = _("Building the site needs more packages. In lifelab's folder, run: {command}")
        raise LifeError(message.format(command='pip install ".[site]"'))
    out = out.expanduser()
    as_zip = out.suffix.lower() == ".zip" and not out.is_dir()
    inspect, deliver = (check_archive, pack) if as_zip else (published_files, publish)
    try:
        inspect(out)  # refuses what is not ours before any work is done
        lessons = {name: (SHIPPED / name).read_bytes() for name in pupil_notebooks()}
        added = place_worksheets(worksheets, taken=lessons)
        downloads = download("pyodide", "shell", "widgets")
        print(_("Building the site …"), flush=True)
        with tempfile.TemporaryDirectory(prefix="lifelab-site-") as scratch:
            contents = _gather(lessons | added, Path(scratch, "contents"))
            site = build_app(contents, downloads, Path(scratch))
            write_runtime(site, downloads)
            write_pages(site, added)
            deliver(site, out)
    except OSError as error:
        message = _("The site could not be written to {folder}: {reason}")
        raise LifeError(message.format(folder=out, reason=error)) from error


def _gather(files: dict[Path, bytes], folder: Path) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
