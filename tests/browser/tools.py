"""Programs that only the slow tests need."""

import shutil

import pytest


def program(name, source):
    """Its path. A slow test that was asked for fails without it, rather than being skipped."""
    return shutil.which(name) or pytest.fail(f"This test needs `{name}` on the PATH: {source}")
