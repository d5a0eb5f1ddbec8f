"""Calls a pupil's function so that it cannot hang the notebook, and puts its errors into words."""

from lifelab.pupil_code.explanations import explain
from lifelab.pupil_code.failure import Failure
from lifelab.pupil_code.guard import Outcome, guarded
from lifelab.pupil_code.program import Program, program_of

__all__ = ["Failure", "Outcome", "Program", "explain", "guarded", "program_of"]
