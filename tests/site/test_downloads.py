import hashlib

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from lifelab import LifeError
from lifelab.site import build_site, downloads
from lifelab.site.publishing import publish
from lifelab.site.runtime import STARTUP_FILE
from tests.browser.static_site import web_space

CONTENT = b"a wheel"
SHA256 = hashlib.sha256(CONTENT).hexdigest()
NAME = "some_project-1.0-py3-none-any.whl"


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A server of the test's own with one pinned file, and an empty cache."""
    (tmp_path / NAME).write_bytes(CONTENT)
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "PINS", tmp_path / "pins.txt")
    with web_space(tmp_path) as server:
        downloads.PINS.write_text(f"{SHA256} http://127.0.0.1:{server.server_port}/{NAME}")
        yield server


def test_a_file_is_fetched_once_with_progress(registry, capsys):
    for _ in range(2):
        assert downloads.download_all()["some-project"].read_bytes() == CONTENT
    assert len(registry.sent) == 1
    assert "1/1" in capsys.readouterr().err


def test_a_damaged_cache_is_mended(registry):
    downloads.download_all()["some-project"].write_bytes(b"a wh")
    assert downloads.download_all()["some-project"].read_bytes() == CONTENT


@pytest.mark.parametrize(("served", "reason"), [(None, "404"), (b"a login page", "checksum")])
def test_a_failed_download_leaves_the_earlier_site_whole(registry, tmp_path, served, reason):
    (tmp_path / NAME).write_bytes(served) if served else (tmp_path / NAME).unlink()
    earlier, out = tmp_path / "earlier", tmp_path / "out"
    earlier.mkdir()
    (earlier / "index.html").write_text("earlier")
    publish(earlier, out)
    with pytest.raises(LifeError, match=f"{NAME} could not be downloaded: .*{reason}"):
        build_site(out)
    assert (out / "index.html").read_text() == "earlier"
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_pins_fit_the_kernel():
    assert f"/pyodide-{PYODIDE_VERSION}.tgz" in downloads.PINS.read_text(encoding="utf-8")
    assert f"/python{PYODIDE_PYTHON_VERSION}/" in STARTUP_FILE
