"""An answer that the teacher marks: a text, or with a `starter` a free program."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from lifelab.exercises.model import Exercise, Text, as_text
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import N_, _
from lifelab.toml_tables import Table, required


@dataclass(frozen=True, kw_only=True, eq=False)
class Free(Exercise):
    kind = "free"
    instruction = N_("Give an answer of your own")

    is_program: bool
    starter: str
    solution: Text  # the model answer, in Markdown
    fields: tuple[str, ...]  # the labels of short answers, which take the place of a text

    @classmethod
    def from_entries(cls, entries: Table, /, **common: Any) -> Self:
        fields = tuple(map(str, entries.get("fields", ())))
        return cls(
            **common,
            is_program="starter" in entries,
            starter=entries.get("starter", "\n".join(f"{each}: " for each in fields)).strip("\n"),
            solution=as_text(required(entries, "solution"), "solution"),
            fields=fields,
            wrong_answers=(),
        )

    @property
    def effort(self) -> int:
        return len(self.fields) or (4 * self.difficulty if self.is_program else self.difficulty + 1)

    def judge(self, answer: Any) -> Result:
        return Result(False, NOT_ATTEMPTED, _("Your teacher marks this answer."))

    def code_cells(self, solved: bool) -> dict[str, str]:
        return {"answer": self.starter}

    def given_markdown(self) -> str:
        return f"```\n{self.starter}\n```" if self.is_program and self.starter else ""

    def solution_markdown(self) -> str:
        return str(self.solution)

    def answer_in(self, cells: Iterable[Mapping[str, Any]]) -> str:
        """What a pupil wrote into the answer cell and into cells added below it; "" for nothing.

        The cells are a notebook's, as nbformat reads them.
        """
        written, is_below = [], False
        for cell in cells:
            metadata = cell["metadata"]
            if "lifelab" in metadata or metadata.get("editable") is False:
                match metadata.get("lifelab"):
                    case {"exercise": self.id, "role": "question" | "answer"}:
                        is_below = True
                    case _:
                        is_below = False
            if is_below and metadata.get("editable") is not False:
                written.append(cell["source"].strip("\n"))
        return "\n\n".join(t for t in written if t.split() not in ([], self.starter.split()))
