import hashlib
from zipfile import ZipFile

import pytest
from jupyter_builder import constants
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from lifelab import LifeError
from lifelab.app.site import build_site, downloads
from lifelab.app.site.publishing import publish
from lifelab.app.site.runtime import SITE_PACKAGES
from tests.browser.static_site import web_space

CONTENT = b"a package"
SHA256 = hashlib.sha256(CONTENT).hexdigest()
NAME = "runtime-1.0.tgz"
SERVED = f"runtime/-/{NAME}"


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A server of the test's own with one pinned file, and an empty cache."""
    (tmp_path / SERVED).parent.mkdir(parents=True)
    (tmp_path / SERVED).write_bytes(CONTENT)
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "PINS", tmp_path / "pins.txt")
    with web_space(tmp_path) as server:
        downloads.PINS.write_text(f"{SHA256} {NAME}")
        monkeypatch.setattr(constants, "JPBLD_NPM_URL", f"http://127.0.0.1:{server.server_port}")
        yield server


def test_a_file_is_fetched_once_with_progress(registry, capsys):
    for _ in range(2):
        assert downloads.download_all()["runtime"].read_bytes() == CONTENT
    assert len(registry.sent) == 1
    assert "1/1" in capsys.readouterr().err


def test_a_damaged_cache_is_mended(registry):
    downloads.download_all()["runtime"].write_bytes(b"a wh")
    assert downloads.download_all()["runtime"].read_bytes() == CONTENT


@pytest.mark.parametrize(("served", "reason"), [(None, "404"), (b"a login page", "checksum")])
def test_a_failed_download_leaves_the_earlier_site_whole(registry, tmp_path, served, reason):
    (tmp_path / SERVED).write_bytes(served) if served else (tmp_path / SERVED).unlink()
    earlier, out = tmp_path / "earlier", tmp_path / "out"
    earlier.mkdir()
    (earlier / "index.html").write_text("earlier")
    publish(earlier, out)
    with pytest.raises(LifeError, match=f"{NAME} could not be downloaded: .*{reason}"):
        build_site(out)
    assert (out / "index.html").read_text() == "earlier"
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_wheel_comes_from_where_pip_looks(tmp_path, monkeypatch):
    wheel = tmp_path / "some_project-1.0-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        metadata = "Metadata-Version: 2.1\nName: some-project\nVersion: 1.0\n"
        archive.writestr("some_project-1.0.dist-info/METADATA", metadata)
        archive.writestr("some_project-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path / "cache"))
    sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
    assert downloads.download(sha256, wheel.name).read_bytes() == wheel.read_bytes()
    with pytest.raises(LifeError, match=r"could not be downloaded: .*some.project==2\.0"):
        downloads.download(sha256, wheel.name.replace("1.0", "2.0"))


def test_the_pins_fit_the_kernel():
    assert f" pyodide-{PYODIDE_VERSION}.tgz" in downloads.PINS.read_text(encoding="utf-8")
    assert f"/python{PYODIDE_PYTHON_VERSION}/" in SITE_PACKAGES
