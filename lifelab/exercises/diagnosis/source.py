"""The text of an answer and its helpers, as trees."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from lifelab.exercises.judging.tracing import nodes_of
from lifelab.pupil_code.program import Piece

LOOPS = (ast.For, ast.While)


class Line(NamedTuple):
    piece: Piece
    number: int

    @property
    def text(self) -> str:
        return self.piece.text.split("\n")[self.number - self.piece.line].strip()


class Source:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.trees = {piece: piece.tree() for piece in pieces}
        self.nodes: list[Any] = nodes_of(self.trees.values())
        self.piece_of = {node: p for p, tree in self.trees.items() for node in ast.walk(tree)}
        self.parent: dict[Any, Any] = {
            child: node for node in self.nodes for child in ast.iter_child_nodes(node)
        }
        self.tests = {node.test for node in self.nodes if hasattr(node, "test")}
        self.tests |= {test for node in self.nodes for test in getattr(node, "ifs", ())}

    def line(self, node: Any) -> Line:
        placed = node.iter if isinstance(node, ast.comprehension) else node
        return Line(self.piece_of[node], placed.lineno)

    def above(self, node: ast.AST) -> Iterator[Any]:
        """The nodes that hold this one, from the inside out."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def statement(self, node: ast.AST) -> Any:
        return next(each for each in (node, *self.above(node)) if isinstance(each, ast.stmt))

    def text(self, node: Any) -> str:
        """As the pupil wrote it."""
        start, end = self.span(node)
        return self.piece_of[node].text.encode()[start:end].decode()

    def span(self, node: Any) -> tuple[int, int]:
        """Where it stands in its piece, in bytes."""
        piece = self.piece_of[node]
        lengths = [len(line) + 1 for line in piece.text.encode().split(b"\n")]
        first, last = (sum(lengths[: n - piece.line]) for n in (node.lineno, node.end_lineno))
        return first + node.col_offset, last + node.end_col_offset


@lru_cache(maxsize=256)
def holds(node: ast.AST, *kinds: type) -> bool:
    """Whether a node has a part of one of these kinds."""
    return any(isinstance(part, kinds) for part in ast.walk(node))
