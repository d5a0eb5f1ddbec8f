"""The pinned files that the site is built from: downloaded once, and verified at each use."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tqdm import tqdm

from lifelab.errors import LifeError
from lifelab.language import _

PINS = Path(__file__).with_name("downloads.txt")
SILENCE_SECONDS = 60
FOR_THE_BROWSER = (
    "--only-binary=:all:",
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
)


def download_all() -> dict[str, Path]:
    """Each pinned file, by the name of its project."""
    lines = PINS.read_text(encoding="utf-8").splitlines()
    pins = [line.split() for line in lines if not line.startswith("#")]
    with tqdm(pins, desc=_("Python for the browser"), unit="") as progress:
        return {project_of(path): path for path in (download(*pin) for pin in progress)}


def project_of(package: Path) -> str:
    return package.name.split("-")[0].replace("_", "-").lower()


def cache_folder() -> Path:
    import pooch

    return Path(os.environ.get("LIFELAB_CACHE") or pooch.os_cache("lifelab"))


def download(sha256: str, name: str) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = _with_pip if name.endswith(".whl") else _from_npm
    try:
        return Path(pooch.retrieve(name, sha256, name, cache_folder(), downloader=downloader))
    except OSError as error:
        reason = str(error)
    except ValueError:
        reason = _("its checksum is wrong")
    message = _(
        "{name} could not be downloaded: {reason}\n"
        "Check the internet connection and run the command again. No site was changed."
    )
    raise LifeError(message.format(name=name, reason=reason))


def _with_pip(name: str, target: str, _pooch: object) -> None:
    """Fetch a wheel from wherever pip is set up to look, which may be a school's mirror."""
    project, release = name.split("-")[:2]
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", folder]
        command = [*pip, *FOR_THE_BROWSER, f"{project}=={release}"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise OSError(done.stderr.strip().rpartition("\n")[2])
        shutil.copyfile(Path(folder, name), target)


def _from_npm(name: str, target: str, _pooch: object) -> None:
    """Fetch a package from the npm registry that JupyterLab's own tools use. It needs no Node."""
    import pooch
    from jupyter_builder import constants

    url = f"{constants.JPBLD_NPM_URL.rstrip('/')}/{project_of(Path(name))}/-/{name}"
    bar = tqdm(total=1, desc=name, unit="B", unit_scale=True, leave=False, delay=1, disable=None)
    with bar:
        pooch.HTTPDownloader(progressbar=bar, timeout=SILENCE_SECONDS)(url, target, None)
