import subprocess
import sys
from pathlib import PurePosixPath

from lifelab.runtime.contents import own_files


def test_nothing_from_the_classroom_up_is_on_the_site():
    parts = {PurePosixPath(name).parts[1] for name in own_files("classroom/", "runtime/")}
    assert {"widgets", "exercises", "engine", "locale"} <= parts
    assert not {"app", "classroom", "notebooks", "__main__.py"} & parts


def test_the_sites_files_hold_every_name_that_a_lesson_imports(tmp_path):
    for name, content in own_files("classroom/", "runtime/").items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    script = "from lifelab import *; import lifelab; set_language('de'); print(lifelab.__file__)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == str(tmp_path / "lifelab" / "__init__.py")
