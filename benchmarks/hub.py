"""Memory for each user of docs/jupyterhub_config.py, on loopback.

Needs `jupyterhub` in this environment and `configurable-http-proxy` on the PATH. Two users log in
with Chromium and run the start page. Memory is that of a user's server and kernel together: RSS,
and USS, which leaves out the libraries that users share. Then both servers restart, as after an
update: a changed lesson has to be kept, and a missing one added.

Here alone, a made-up password and plain folders stand in for Unix accounts.
"""

import secrets
import socket
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.chromium import chromium  # noqa: E402
from tests.browser.notebook import Notebook  # noqa: E402

USERS = ("pupil1", "pupil2")
START = "lifelab-notebooks/de/00-start.ipynb"
LOOPBACK = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_port = {ports[1]}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.Spawner.http_timeout = 120
c.Spawner.args.append("--LabApp.expose_app_in_browser=True")
"""
NO_ACCOUNTS = """
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def hub(folder, overrides):
    ports = [free_port() for _ in range(3)]
    recipe = (ROOT / "docs" / "jupyterhub_config.py").read_text(encoding="utf-8")
    config = recipe + LOOPBACK.format(ports=ports) + overrides
    (folder / "jupyterhub_config.py").write_text(config, encoding="utf-8")
    log = folder / "hub.log"
    with log.open("w") as file:
        command = [sys.executable, "-m", "jupyterhub"]
        process = psutil.Popen(command, cwd=folder, stdout=file, stderr=file)
    try:
        while b"JupyterHub is now running" not in log.read_bytes():
            assert process.poll() is None, log.read_text(encoding="utf-8")
            time.sleep(0.2)
        yield process, f"http://127.0.0.1:{ports[0]}/"
    finally:
        process.terminate()
        process.wait()


def log_in(browser, url, user, password, homes):
    page = browser.new_context().new_page()
    page.goto(url)
    page.fill("#username_input", user)
    page.fill("#password_input", password)
    page.click("#login_submit")
    page.wait_for_url(f"**/user/{user}/lab**", timeout=120_000)
    nb = Notebook(page, homes / user / START, language=None)
    nb.wait_for_kernel()
    return nb


def megabytes(hub_process, user):
    """RSS and USS of the processes that the hub runs for `user`."""
    own = [
        p
        for p in hub_process.children(recursive=True)
        if p.environ().get("JUPYTERHUB_USER") == user
    ]
    memory = [process.memory_full_info() for process in own]
    return sum(m.rss for m in memory) / 1e6, sum(m.uss for m in memory) / 1e6


def try_recipe(folder, homes, password, overrides):
    with chromium() as browser:
        with hub(folder, overrides) as (process, url):
            notebooks = [log_in(browser, url, user, password, homes) for user in USERS]
            print("| user | RSS | USS |\n|---|---|---|")
            for user, nb in zip(USERS, notebooks, strict=True):
                nb.run_all()
                nb.page.wait_for_selector(".jp-OutputArea canvas")
                print("| {} | {:.0f} MB | {:.0f} MB |".format(user, *megabytes(process, user)))
                nb.set_source(0, f"work of {user}")
                nb.save()
                nb.page.context.close()
        new_lesson = (homes / USERS[0] / START).with_name("01-regeln.ipynb")
        new_lesson.unlink()
        with hub(folder, overrides) as (process, url):
            for user in USERS:
                assert log_in(browser, url, user, password, homes).source(0) == f"work of {user}"
        assert new_lesson.exists()
    print("\nAfter a restart both users had their own work, and a missing lesson was added.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        password = secrets.token_hex()
        overrides = NO_ACCOUNTS.format(password=password, homes=scratch)
        try_recipe(
            Path(scratch), Path(scratch), password, overrides + "c.Authenticator.allow_all = True"
        )
