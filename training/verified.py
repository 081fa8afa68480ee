"""Fit the weights of a verified draft. The model in CANDOR_MODEL verifies, and did not write the drafts.

python -m training.verified ROWS.jsonl, where the file is from benchmarks.weak
"""

import sys
import tempfile
from dataclasses import asdict, replace
from pathlib import Path

from bot.answers.signals import verified
from bot.calibration import fitting
from bot.calibration.linear import Linear
from bot.core.database import Database
from bot.core.settings import load_settings
from bot.llm.model import ModelFailed
from bot.turn.check_request import Check
from bot.turn.shop import Shop
from bot.turn.text_check import verify_text
from training import figures
from training.folds import save
from training.suites import FOLDS, OWN, lines_of

PRIOR = Linear({"verifier": 1.0, "stated": 1.0, "token_fact": 2.0, "agreement": 4.0}, 0.0)
"""A weight that the drafts say nothing about stays as it is here."""
SHRINKAGE = 1.0
EVERY = 3
"""Of the project's own drafts, since each costs a call."""


def main(weak_rows: Path, shop: Shop) -> None:
    written = [row["draft"] | {"question": row["question"]} for row in lines_of(weak_rows) if row["draft"]]
    drafts, rows = [*written, *lines_of(OWN / "drafts.jsonl")[::EVERY]], []
    for draft in drafts:
        try:
            rows.append(verified.features(verify_text(Check.model_validate(draft), shop).signals))
        except ModelFailed as failure:
            print(failure, file=sys.stderr)
    if len(rows) < len(drafts):
        sys.exit(f"{len(drafts) - len(rows)} drafts got no verdict, so nothing was fitted.")
    right = [draft["right"] for draft in drafts]

    def fitted(without: int | None = None) -> Linear:
        kept = [at for at in range(len(rows)) if at % FOLDS != without]
        return fitting.fit([rows[at] for at in kept], [right[at] for at in kept], PRIOR, SHRINKAGE)

    models = [fitted(fold) for fold in range(FOLDS)]
    held_out = [models[at % FOLDS].probability(row) for at, row in enumerate(rows)]
    print("The prior:", figures.quality([PRIOR.probability(row) for row in rows], right))
    print("Cross-validated:", figures.quality(held_out, right))
    origin = f"Fitted by training.verified on {len(rows)} drafts, of which a small model wrote {len(written)}."
    save("verified", asdict(replace(fitted(), origin=origin)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (db := Database(f"sqlite:///{folder}/candor.db")).migrate()
        main(Path(sys.argv[1]), Shop(db, load_settings()))
