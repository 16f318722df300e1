"""Vectors and matrices, as the term for one of their entries."""

from dataclasses import dataclass

from occam_sym.terms.binding import replace
from occam_sym.terms.term import ONE, Term, apply, var

ROW, COLUMN = var("#row"), var("#column")


@dataclass(frozen=True)
class Array:
    """`body` is the entry at `ROW` and `COLUMN`. A vector is one column."""

    rows: Term
    columns: Term
    body: Term

    @property
    def is_vector(self) -> bool:
        return self.rows is ONE or self.columns is ONE

    @property
    def length(self) -> Term:
        return self.columns if self.rows is ONE else self.rows

    def entry(self, row: Term, column: Term) -> Term:
        return replace(self.body, {ROW: row, COLUMN: column})

    def with_body(self, body: Term) -> "Array":
        return Array(self.rows, self.columns, body)

    def transposed(self) -> "Array":
        return Array(self.columns, self.rows, self.entry(COLUMN, ROW))

    def as_column(self) -> "Array":
        return self.transposed() if self.rows is ONE else self


Value = Term | Array


def up_to(length: Term) -> Term:
    return apply("range", ONE, length)
