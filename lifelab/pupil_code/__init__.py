"""Calls a pupil's function so that it cannot hang the notebook, and puts its errors into words."""

from lifelab.pupil_code.explanations import explain
from lifelab.pupil_code.failure import Failure
from lifelab.pupil_code.guard import Outcome, guarded

__all__ = ["Failure", "Outcome", "explain", "guarded"]
