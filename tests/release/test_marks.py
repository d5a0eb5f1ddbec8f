"""A class that release 91ffd72 graded, and its teacher corrected, keeps its marks."""

import asyncio
import json
import shutil
import zipfile
from pathlib import Path

from lifelab.classroom.grading import grade_class

RELEASE = Path(__file__).with_name("91ffd72") / "marks"


def test_corrections_of_format_1_apply_and_then_follow_their_hand_ins(tmp_path):
    stored = shutil.copytree(RELEASE, tmp_path / "stored")
    old = json.loads((RELEASE / "results.json").read_bytes())

    def graded(source):
        asyncio.run(grade_class(stored / "assignment", [source], tmp_path / "out")).write()
        return json.loads((tmp_path / "out/results.json").read_bytes())

    new = graded(stored / "handins.zip")
    assert new["pupils"][0].pop("name") == "Cem"  # his folder goes before the name field
    assert old["pupils"][0].pop("name") == "Cem Öz"
    assert new == old
    former = Path("assignment/corrections.json")
    assert (stored / former).read_bytes() == (RELEASE / former).read_bytes()

    with zipfile.ZipFile(stored / "handins.zip") as archive:
        for number, name in enumerate(archive.namelist()):
            (tmp_path / f"renamed/Kind {'BCA'[number] * 4}").mkdir(parents=True)
            (tmp_path / f"renamed/Kind {'BCA'[number] * 4}/w.ipynb").write_bytes(archive.read(name))
    again = graded(tmp_path / "renamed")["pupils"]
    assert [each["corrections"] for each in again] == [
        each["corrections"] for each in old["pupils"]
    ]
