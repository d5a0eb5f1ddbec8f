"""The text of an answer and its helpers, as trees."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from lifelab.pupil_code.noting import nodes_of
from lifelab.pupil_code.program import Piece

LOOPS = (ast.For, ast.While)


class Line(NamedTuple):
    piece: Piece
    number: int

    @property
    def whole(self) -> str:
        return self.piece.text.split("\n")[self.number - self.piece.line]

    @property
    def text(self) -> str:
        return self.whole.strip()


class Source:
    """`right` is code that is known to be, such as the lesson's helpers. It is never quoted."""

    def __init__(self, pieces: Sequence[Piece], right: str = "") -> None:
        self.pieces = pieces
        self.trees = {piece: piece.tree() for piece in pieces}
        self.own = {*pieces[:1], *(piece for piece in pieces if not self.is_in(piece, right))}
        self.nodes: list[Any] = nodes_of(self.trees.values())
        self.piece_of = {node: p for p, tree in self.trees.items() for node in ast.walk(tree)}
        self.parent: dict[Any, Any] = {
            child: node for node in self.nodes for child in ast.iter_child_nodes(node)
        }
        self.tests = {node.test for node in self.nodes if hasattr(node, "test")}
        self.tests |= {test for node in self.nodes for test in getattr(node, "ifs", ())}

    def is_in(self, piece: Piece, code: str) -> bool:
        """Whether the code holds this piece, but for layout and comments."""
        return ast.dump(self.trees[piece].body[0]) in map(ast.dump, ast.parse(code).body)

    def line(self, node: Any) -> Line:
        placed = node.iter if isinstance(node, ast.comprehension) else node
        return Line(self.piece_of[node], placed.lineno)

    def above(self, node: ast.AST) -> Iterator[Any]:
        """The nodes that hold this one, from the inside out."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def text(self, node: Any) -> str:
        """As the pupil wrote it, as far as it stands in its first line."""
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return self.line(node).whole.encode()[node.col_offset : end].decode()


@lru_cache(maxsize=256)
def holds(node: ast.AST, *kinds: type) -> bool:
    """Whether a node has a part of one of these kinds."""
    return any(isinstance(part, kinds) for part in ast.walk(node))
