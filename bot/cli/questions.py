"""A file of a shop's own questions: JSON Lines as for `ask`, or a CSV sheet."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, StringConstraints, model_validator

from bot.cli.cases import AskCase, parse_case, read_lines
from bot.core.errors import CandorError
from bot.evaluation.trials import Asked
from bot.knowledge.importers import read_bytes
from bot.knowledge.importers.decoding import decode
from bot.knowledge.importers.table import Layout, read_csv
from bot.knowledge.questions import Said

COLUMNS = {"message": "question|message", "product": "product", "evidence": "expected|evidence", "expect": "expect"}
Evidence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class QuestionCase(AskCase):
    expect: Literal["answer", "no_answer", "human"] | None = None
    evidence: (
        Annotated[list[Evidence], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)] | None
    ) = None


class LabelledCase(QuestionCase):
    @model_validator(mode="after")
    def _says_what_is_right(self) -> Self:
        if not self.evidence and (self.expect == "answer" or (self.expect is None and self.evidence is None)):
            raise CandorError('it needs "evidence": words that a right answer holds, or none if no answer is right.')
        if self.evidence and self.expect in ("no_answer", "human"):
            raise CandorError(f'it expects "{self.expect}", yet gives words for a right answer.')
        return self


def read_questions(file: Path, *, labelled: bool) -> list[Asked]:
    kind = LabelledCase if labelled else QuestionCase
    cases = _from_sheet(kind, file) if file.suffix.lower() in (".csv", ".tsv") else read_lines(kind, file)
    if not cases:
        raise CandorError(f"{file}: it holds no questions.")
    return [
        Asked(
            case.message,
            case.product,
            tuple(Said(said.role == "shopper", said.text, case.product) for said in case.history or []),
            tuple(case.evidence or ()),
            needs_a_person=case.expect == "human",
        )
        for case in cases
    ]


def _from_sheet(kind: type[QuestionCase], file: Path) -> list[QuestionCase]:
    required = ("message", "evidence") if kind is LabelledCase else ("message",)
    table = read_csv(file.name, decode(file.name, read_bytes(file)), [Layout("questions", COLUMNS, required)])
    if table is None:
        columns = 'the columns "question" and "expected"' if kind is LabelledCase else 'a "question" column'
        raise CandorError(f"{file.name}: it needs {columns}.")
    cases = []
    for row in table.rows:
        given = {name: row[name] or None for name in ("product", "expect")}
        evidence = [item for item in row["evidence"].split("|") if item.strip()]
        cases.append(
            parse_case(kind, json.dumps(given | {"message": row["message"], "evidence": evidence}), f"{row.where}: ")
        )
    return cases
