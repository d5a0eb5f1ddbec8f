"""Downloads, from servers and folders of the tests' own."""

import hashlib
import os
import shutil
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from lifelab import LifeError
from lifelab.runtime import downloads
from lifelab.runtime.packs import SITE_PACKAGES

CONTENT = b"a package"
NAME = "runtime-1.0.tgz"


@contextmanager
def serving(tls=None):
    """A loopback server, which gives its `content` for any address and notes what was `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(200 if server.content else 404)
            self.end_headers()
            self.wfile.write(server.content)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.asked, server.content = [], CONTENT
        server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def pin(name, content):
    downloads.PINS.write_text(f'[all]\n"{name}" = "{hashlib.sha256(content).hexdigest()}"')


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """One pinned file, an empty cache, and a pip that looks only into the test's folder."""
    for name in list(os.environ):
        if name.upper().startswith("PIP_") or name.upper().endswith(("_PROXY", "_CERT_FILE")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(downloads, "PINS", tmp_path / "pins.toml")
    pin(NAME, CONTENT)
    with serving() as server:
        monkeypatch.setenv("JPBLD_NPM_URL", server.url)
        yield server


def fetched():
    (path,) = downloads.download("all").values()
    return path.read_bytes()


def test_a_file_is_fetched_once_with_progress_and_again_if_damaged(registry, capsys):
    assert fetched() == CONTENT and "1/1" in capsys.readouterr().err
    assert fetched() == CONTENT and len(registry.asked) == 1
    (downloads.cache_folder() / NAME).write_bytes(b"a pa")
    assert fetched() == CONTENT


@pytest.mark.parametrize(("served", "reason"), [(b"", "404"), (b"a login page", "checksum")])
def test_a_failed_download_says_what_to_do_and_leaves_nothing(registry, served, reason):
    registry.content = served
    with pytest.raises(LifeError, match=f"{NAME} could not be .*{reason}.*\n.*try again.*cache"):
        fetched()
    assert list(downloads.cache_folder().iterdir()) == []


def test_pips_proxy_is_used(registry, monkeypatch):
    with serving() as proxy:
        monkeypatch.setenv("PIP_PROXY", proxy.url)
        assert fetched() == CONTENT
    assert (proxy.asked, registry.asked) == ([f"{registry.url}/runtime/-/{NAME}"], [])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize("setting", ["PIP_CERT", "SSL_CERT_FILE"])
def test_a_schools_own_certificate_is_trusted_once_it_is_named(
    registry, tmp_path, monkeypatch, setting
):
    make = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out school -subj /CN=school"
    make += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "school", tmp_path / "key")
    with serving(tls) as server:
        monkeypatch.setenv("JPBLD_NPM_URL", server.url)
        with pytest.raises(LifeError, match="CERTIFICATE_VERIFY_FAILED"):
            fetched()
        monkeypatch.setenv(setting, str(tmp_path / "school"))
        assert fetched() == CONTENT


def wheel(folder, release):
    path = folder / f"some_project-{release}-py3-none-any.whl"
    with ZipFile(path, "w") as archive:
        metadata = f"Metadata-Version: 2.1\nName: some-project\nVersion: {release}\n"
        archive.writestr(f"some_project-{release}.dist-info/METADATA", metadata)
        archive.writestr(f"some_project-{release}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    return path


@pytest.mark.parametrize("follower", ["2.0rc2", "2.0"])
def test_a_release_candidate_that_is_gone_gives_way_to_its_follower(registry, tmp_path, follower):
    candidate, later = wheel(tmp_path, "2.0rc1"), wheel(tmp_path, follower)
    pin(candidate.name, candidate.read_bytes())
    assert fetched() == candidate.read_bytes()
    shutil.rmtree(downloads.cache_folder())
    candidate.unlink()
    assert fetched() == (content := later.read_bytes())
    later.unlink()
    assert fetched() == content


def test_no_other_pin_gives_way(registry, tmp_path):
    pin(wheel(tmp_path, "2.0").name.replace("2.0", "1.0"), b"")
    with pytest.raises(LifeError, match=r"could not be downloaded: .*some.project==1\.0"):
        fetched()


def test_the_pins_fit_the_kernel():
    assert f'"pyodide-{PYODIDE_VERSION}.tgz"' in downloads.PINS.read_text(encoding="utf-8")
    assert f"/python{PYODIDE_PYTHON_VERSION}/" in SITE_PACKAGES
