"""The `lifelab` command, JupyterLab's start and settings, and the shipped lessons."""
