"""The mistakes that a check can name, from the course's `mistakes.toml` files."""

import tomllib
from functools import cache
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.exercises.model import Mistake, as_text
from lifelab.language import _

COURSE = Path(__file__).parent / "course"
MISTAKES = "mistakes.toml"


def find_mistake(mistake_id: str) -> Mistake:
    if mistake_id not in all_mistakes():
        raise LifeError(_("There is no known mistake {id!r}.").format(id=mistake_id))
    return all_mistakes()[mistake_id]


@cache
def all_mistakes() -> dict[str, Mistake]:
    return {
        name: Mistake(
            key,
            as_text(entry["title"], key),
            as_text(entry["message"], key),
            entry.get("lesson") if path.parent == COURSE else int(path.parent.name),
        )
        for path in sorted(COURSE.rglob(MISTAKES))
        for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for name in (key, *entry.get("formerly", ()))
    }
