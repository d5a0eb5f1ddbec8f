"""The pinned files of Python for the browser: downloaded once, and verified at each use."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import platformdirs
from tqdm import tqdm

from lifelab.errors import LifeError
from lifelab.language import _

PINS = Path(__file__).with_name("downloads.toml")
NPM_REGISTRY = "https://registry.npmjs.org"
SILENCE_SECONDS = 60
FOR_THE_BROWSER = (
    "--only-binary=:all:",
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
)


def cache_folder() -> Path:
    return Path(os.environ.get("LIFELAB_CACHE") or platformdirs.user_cache_path("lifelab"))


def download(*groups: str) -> dict[str, Path]:
    """The files of these groups of downloads.toml, by the names of their projects."""
    tables = tomllib.loads(PINS.read_text(encoding="utf-8"))
    pins = {name: sha256 for group in groups for name, sha256 in tables[group].items()}
    missing = [name for name in pins if not _in_cache(name).exists()]
    with tqdm(pins, desc=_("Python for the browser"), unit="", disable=not missing) as names:
        return {project_of(Path(name)): _file(name, pins[name]) for name in names}


def project_of(package: Path) -> str:
    return package.name.split("-")[0].replace("_", "-").lower()


def _in_cache(name: str) -> Path:
    successor = cache_folder() / f"after-{name}"
    return successor if successor.exists() else cache_folder() / name


def _file(name: str, sha256: str) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    fetch = _with_pip if name.endswith(".whl") else _from_npm
    try:
        try:
            if _in_cache(name).name == name:
                pooch.retrieve(name, sha256, name, cache_folder(), downloader=fetch)
        except FileNotFoundError:
            if not re.search(r"-[\d.]+rc\d+-", name):
                raise
            # Release candidates get deleted. For what follows one, the index's checksum serves.
            later = f"{project_of(Path(name))}>={name.split('-')[1]}"
            pooch.retrieve(later, None, f"after-{name}", cache_folder(), downloader=_with_pip)
        return _in_cache(name)
    except OSError as error:
        reason = str(error)
    except ValueError:
        reason = _("its checksum is wrong")
    message = _(
        "{name} could not be downloaded: {reason}\n"
        "lifelab needs the internet once, to fetch Python for the browser. Connect and try again; "
        "pip's settings for a proxy and its certificate apply. Or copy the folder {folder} from a "
        "computer on which this has worked."
    )
    raise LifeError(message.format(name=name, reason=reason, folder=cache_folder()))


def _pip(*arguments: str) -> str:
    command, env = [sys.executable, "-m", "pip", *arguments], os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        is_gone = "No matching distribution" in done.stderr and "Retrying" not in done.stderr
        raise (FileNotFoundError if is_gone else OSError)(done.stderr.strip().split("\n")[-1])
    return done.stdout


def _with_pip(wanted: str, target: str, _pooch: object) -> None:
    """Fetches a wheel, by its name or a requirement, from wherever pip is set up to look."""
    requirement = "==".join(wanted.split("-")[:2]) if wanted.endswith(".whl") else wanted
    with tempfile.TemporaryDirectory() as folder:
        _pip("download", "--no-deps", "--dest", folder, *FOR_THE_BROWSER, requirement)
        shutil.copyfile(next(Path(folder).iterdir()), target)


def _from_npm(name: str, target: str, _pooch: object) -> None:
    """Fetches a package that pip cannot, with the proxy and the certificates that pip would use."""
    import pooch
    import truststore

    settings, listed = {}, _pip("config", "list")
    for section in ("global", "download", ":env:"):  # a later one overrules
        for key, value in re.findall(rf"^{section}\.([\w-]+)=(.*)", listed, re.MULTILINE):
            settings[key] = ast.literal_eval(value)
    registry = os.environ.get("JPBLD_NPM_URL", NPM_REGISTRY).rstrip("/")
    bar = tqdm(total=1, desc=name, unit="B", unit_scale=True, leave=False, delay=1, disable=None)
    fetch = pooch.HTTPDownloader(
        progressbar=bar,
        timeout=SILENCE_SECONDS,
        proxies=dict.fromkeys(("http", "https"), settings["proxy"]) if "proxy" in settings else {},
        verify=settings.get("cert") or os.environ.get("SSL_CERT_FILE") or True,
        cert=settings.get("client-cert"),
    )
    truststore.inject_into_ssl()
    try:
        fetch(f"{registry}/{project_of(Path(name))}/-/{name}", target, None)
    finally:
        truststore.extract_from_ssl()
        bar.close()
