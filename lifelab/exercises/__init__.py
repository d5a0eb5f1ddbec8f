"""Exercises as data (see `docs/exercises.md`), and the judge that names a pupil's mistake."""
