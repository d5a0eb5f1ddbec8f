"""The arguments that docs/jupyterhub_config.py gives each pupil's server."""

import runpy
import time
from pathlib import Path

import pytest
from jupyter_client import BlockingKernelClient
from traitlets.config import Config

from tests.browser.lab import Server

RECIPE = Path(__file__).parents[2] / "docs" / "jupyterhub_config.py"
LEFT_RUNNING = "import asyncio, lifelab; lifelab.playground(); await asyncio.Event().wait()"


@pytest.mark.slow
def test_a_busy_kernel_with_a_running_board_is_culled(tmp_path):
    recipe = runpy.run_path(RECIPE, {"get_config": Config})["c"]
    flags = [flag.replace("=3600", "=8") for flag in recipe.Spawner.args]
    with Server(tmp_path, flags=[*flags, "--MappingKernelManager.cull_interval=1"]) as server:
        kernel = server.api("api/kernels", "POST", {})["id"]
        client = BlockingKernelClient()
        client.load_connection_file(tmp_path / "JUPYTER_RUNTIME_DIR" / f"kernel-{kernel}.json")
        client.start_channels()
        client.wait_for_ready(60)
        client.execute(LEFT_RUNNING)
        states, deadline = [], time.monotonic() + 60
        while (kernels := server.api("api/kernels")) and time.monotonic() < deadline:
            states.append(kernels[0]["execution_state"])
            time.sleep(0.5)
        client.stop_channels()
    assert kernels == [] and states[-1] == "busy"
