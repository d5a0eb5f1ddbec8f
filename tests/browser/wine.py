"""conda-forge's Python 3.11 for Windows under Wine, with a copy of the project.

It takes Wine 10: under Wine 8, Deno cannot reserve its memory.
"""

import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

from tests.browser.tools import program

ROOT = Path(__file__).parents[2]


class Windows:
    """Kept in `folder`. What an earlier run has installed there is used again."""

    def __init__(self, folder):
        self.wine = program("wine", "apt-get install wine wine64, on Debian 13")
        self.drive = folder / "prefix" / "drive_c"
        self.project = self.drive / "Müller" / "Mein Kurs"
        self.environment = {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",  # numpy needs Microsoft's ucrtbase
            "WINEPATH": r"C:\Python;C:\Python\Library\bin",
            "LC_ALL": "C.UTF-8",
        }
        if not (self.drive / "Python").exists():
            self._install()
        self._copy_project()

    def run(self, *command):
        """A Windows program's output. Wine's Python needs pipes, and takes no closed input."""
        done = subprocess.run(
            [self.wine, *command],
            env=os.environ | self.environment,
            cwd=self.drive,
            input=b"",
            capture_output=True,
            timeout=3600,
        )
        output = (done.stdout + done.stderr).decode("cp1252", "replace")
        assert done.returncode == 0, output
        return output

    def path(self, path):
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return f"Z:{PureWindowsPath(path)}"

    def lifelab(self, *arguments):
        return self.run("python", self.path(self.project / "run.py"), *arguments)

    def launcher(self):
        """A command for `Server`, whose log file Wine's Python would not take as its output."""
        variables = [f"{name}={value}" for name, value in self.environment.items()]
        script = self.path(self.project / "run.py")
        return [
            "env",
            *variables,
            "sh",
            "-c",
            ': | "$@" 2>&1 | cat',
            "sh",
            self.wine,
            "python",
            script,
        ]

    def shut_down(self):
        """Ends this prefix's programs, and no others."""
        subprocess.run(["wineserver", "-k"], env=os.environ | self.environment, check=False)

    def _install(self):
        conda = program("micromamba", "https://mamba.readthedocs.io/")
        self.drive.mkdir(parents=True, exist_ok=True)
        self.run("winecfg", "-v", "win10")
        create = [conda, "create", "-yq", "--always-copy", "-p", self.drive / "Python"]
        subprocess.run([*create, "--platform=win-64", "-cconda-forge", "python=3.11"], check=True)
        # Packages for any system land there, and Windows would confuse it with Lib.
        shutil.rmtree(self.drive / "Python/lib", ignore_errors=True)

    def _copy_project(self):
        for name in ("lifelab", "notebooks"):
            shutil.rmtree(self.project / name, ignore_errors=True)
            shutil.copytree(ROOT / name, self.project / name)
        for file in filter(Path.is_file, ROOT.glob("[!.]*")):
            shutil.copy(file, self.project)
