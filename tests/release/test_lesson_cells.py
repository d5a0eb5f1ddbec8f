"""An update finds each cell that holds a pupil's answer: same exercise, same role, same id."""

import json
from pathlib import Path

from tests.lessons.built_lesson import BuiltLesson

RELEASED = Path(__file__).parent / "91ffd72" / "answer-cell-ids.json"


def test_the_released_answer_cells_keep_their_ids(language):
    released = json.loads(RELEASED.read_text(encoding="utf-8"))
    today = {
        f"{about.get('exercise')}/{about.get('role')}": cell.id
        for number in range(14)
        for cell in BuiltLesson(number, language).cells
        for about in [cell.metadata.get("lifelab", {})]
    }
    assert {key: today.get(key) for key in released} == released
