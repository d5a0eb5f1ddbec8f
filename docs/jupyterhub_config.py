"""JupyterHub for lifelab. Logins (PAM) and user separation (Unix accounts) are JupyterHub's own."""

import sys

c = get_config()  # noqa: F821

# Only the web server in front, which does HTTPS, can reach the hub.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allowed_groups = {"pupils"}

# Each login copies the lessons that the pupil lacks to ~/lifelab-notebooks.
c.Spawner.cmd = [sys.executable, "-Pm", "lifelab", "start", "--hub", "--lang", "de", "--"]

# Give the memory back once a pupil has closed the tab and been gone for an hour. A kernel
# that was left with a running board or an endless loop may count as busy, and has to go as well.
c.Spawner.args = [
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_busy=True",
]
