"""The pinned files that the site is built from: downloaded once, and verified at each use."""

import os
from pathlib import Path

from tqdm import tqdm

from lifelab.errors import LifeError
from lifelab.language import _

PINS = Path(__file__).with_name("downloads.txt")
SILENCE_SECONDS = 60


def download_all() -> dict[str, Path]:
    """Each pinned file, by the name of its project."""
    lines = PINS.read_text(encoding="utf-8").splitlines()
    pins = [line.split() for line in lines if not line.startswith("#")]
    with tqdm(pins, desc=_("Python for the browser"), unit="") as progress:
        return {project_of(path): path for path in (download(*pin) for pin in progress)}


def project_of(package: Path) -> str:
    return package.name.split("-")[0].replace("_", "-").lower()


def download(sha256: str, url: str) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    cache = os.environ.get("LIFELAB_CACHE") or pooch.os_cache("lifelab")
    name = url.rpartition("/")[2]
    with _bytes_bar(name) as bar:
        downloader = pooch.HTTPDownloader(progressbar=bar, timeout=SILENCE_SECONDS)
        try:
            return Path(pooch.retrieve(url, sha256, name, cache, downloader=downloader))
        except OSError as error:
            reason = str(error)
        except ValueError:
            reason = _("its checksum is wrong")
    message = _(
        "{url} could not be downloaded: {reason}\n"
        "Check the internet connection and run the command again. No site was changed."
    )
    raise LifeError(message.format(url=url, reason=reason))


def _bytes_bar(name: str) -> tqdm:
    """One file's progress, in a terminal only."""
    return tqdm(total=1, desc=name, unit="B", unit_scale=True, leave=False, delay=1, disable=None)
