"""The kinds of exercise. A new kind is a class in this folder and an entry in `KINDS`."""

from lifelab.exercises.kinds.code import Mend, Write
from lifelab.exercises.kinds.draw import Draw
from lifelab.exercises.kinds.free import Free
from lifelab.exercises.kinds.predict import Predict
from lifelab.exercises.model import Exercise, Kind

KINDS: dict[Kind, type[Exercise]] = {each.kind: each for each in (Write, Mend, Predict, Draw, Free)}
