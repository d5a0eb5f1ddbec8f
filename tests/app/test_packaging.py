import os
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lifelab.app.lessons import shipped

ROOT = Path(__file__).parents[2]


def test_the_lock_pins_every_dependency_and_names_no_host():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert [pin for pin in pins if pin.url or not str(pin.specifier).startswith("==")] == []
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted


def test_the_wheel_alone_has_the_notebooks_and_the_translations(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    script = """if True:
        import pathlib, lifelab.language as language, lifelab.app.lessons as lessons
        assert lessons.SHIPPED.is_relative_to(pathlib.Path.cwd()), lessons.SHIPPED
        lessons.hand_out(lessons.shipped(), pathlib.Path("work"), pathlib.Path("originals"))
        language.switch_language("de")
        print(language._("options"))
    """
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"Optionen"
    )
    work = tmp_path / "work"
    assert sorted(path.relative_to(work) for path in work.glob("*/*")) == list(shipped())


@pytest.mark.parametrize(
    ("ci", "code", "words"), [("", 0, "BROWSER TESTS DID NOT RUN"), ("true", 1, "NO BROWSER")]
)
@pytest.mark.slow
def test_a_missing_browser_is_loud_and_fails_ci(ci, code, words):
    environment = os.environ | {"CI": ci, "LIFELAB_BROWSER": "no-such-browser"}
    command = [sys.executable, "-m", "pytest", "tests/browser/test_launch.py"]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == code
    assert words in result.stdout
