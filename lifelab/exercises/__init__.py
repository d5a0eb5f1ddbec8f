"""Exercises as data, and the judge that names a pupil's mistake. `docs/exercises.md` has the format."""
