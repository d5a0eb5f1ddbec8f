"""The lock installs on schools' machines without a compiler. These tests ask the package index."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[2]
WINDOWS = {"sys_platform": "win32", "os_name": "nt", "platform_system": "Windows"}
MACOS = {"sys_platform": "darwin", "os_name": "posix", "platform_system": "Darwin"}
MACHINES = {
    "windows-x64": (WINDOWS, "AMD64", ["win_amd64"]),
    "windows-arm": (WINDOWS, "ARM64", ["win_arm64"]),
    "macos-intel": (MACOS, "x86_64", list(tags.mac_platforms((12, 0), "x86_64"))),
    "macos-apple": (MACOS, "arm64", list(tags.mac_platforms((12, 0), "arm64"))),
}
NEVER_BUILT = {("windows-arm", 11): ["pyyaml"]}  # PyPI has no such wheel of any release


@pytest.fixture(scope="module")
def packages():
    """Each package that the lock resolves to, with its marker and the names of all its wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--system-certs", "--quiet"]
    command += ["pyproject.toml", "--all-extras", "--constraints", "constraints.txt"]
    command += ["--universal", "--python-version", "3.11", "--format", "pylock.toml"]
    return tomllib.loads(subprocess.check_output(command, cwd=ROOT, encoding="utf-8"))["packages"]


def wheel_tags(package):
    names = (wheel.get("name") or Path(wheel["url"]).name for wheel in package.get("wheels", []))
    return {tag for name in names for tag in parse_wheel_filename(name)[3]}


def test_the_lock_pins_all_that_is_installed(packages):
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = {line.split()[0] for line in lines if not line.startswith("#")}
    assert {f"{package['name']}=={package['version']}" for package in packages} == pins


@pytest.mark.parametrize("minor", [11, 12, 13, 14, 15])
@pytest.mark.parametrize("machine", MACHINES)
def test_every_package_has_a_wheel(packages, machine, minor):
    system, processor, platforms = MACHINES[machine]
    environment = system | {
        "platform_machine": processor,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.9",
    }
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    lacking = [
        package["name"]
        for package in packages
        if "marker" not in package or Marker(package["marker"]).evaluate(environment)
        if usable.isdisjoint(wheel_tags(package))
    ]
    assert lacking == NEVER_BUILT.get((machine, minor), [])
