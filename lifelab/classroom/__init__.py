"""For teachers: worksheets, collecting and running hand-ins, reports. See `docs/classroom.md`."""

from typing import Any

__all__ = ["teacher_desk"]


def teacher_desk() -> Any:
    """Forms to assign exercises and to grade hand-ins, for a teacher's notebook."""
    from lifelab.classroom.forms import desk  # grading kernels import this package too

    return desk.teacher_desk()
