"""The whole game of lesson 08, as the pupil gets it."""

from tests.lessons.built_lesson import BuiltLesson


def game_source(language="de"):
    return BuiltLesson(8, language).source("def advance(")
