"""Fit the message model's heads for messages about orders, on its states as they are. It takes a minute.

python -m training.order_heads

Run it again after `training.interpreter`. It needs no PyTorch, and changes none of the model's other outputs.
"""

import json
import random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from bot.runtime import SHIPPED, order_heads
from training import examples

MAY_BE_ANY = {"status", "awaited", "follow_up", "inform", "drop", "no", "exchange", "change", "cancel", "address"}
"""Other examples have none of these heads' labels, so they are examples of "none"."""
MOST_OTHERS, STRENGTH = 1500, 60.0


def fitted(head: str, others: list[str]) -> dict[str, object]:
    own = list(examples.under_headers(examples.DATA / "orders" / f"{head}.txt"))
    labels = np.array([label for label, _ in own] + ["none"] * len(others))
    states = order_heads.vectors([text for _, text in own] + others, SHIPPED)
    learner = LogisticRegression(C=STRENGTH, max_iter=2000)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    chances = cross_val_predict(learner, states, labels, cv=folds, method="predict_proba")
    learner.fit(states, labels)
    read = np.where(chances.max(axis=1) >= order_heads.SURE[head], learner.classes_[chances.argmax(axis=1)], "none")
    found, mistaken = np.mean((read == labels)[labels != "none"]), np.mean((read != labels)[read != "none"])
    print(f"{head}: finds {found:.2f} of its labels, and {mistaken:.2f} of what it finds is wrong")
    weights, biases = learner.coef_, learner.intercept_
    if len(learner.classes_) == 2:  # scikit-learn leaves out the first label's, which are zero.
        weights, biases = np.vstack([0 * weights, weights]), np.append(0, biases)
    return {
        "labels": learner.classes_.tolist(),
        "weights": weights.astype(float).round(2).tolist(),
        "biases": biases.astype(float).round(2).tolist(),
    }


def main() -> None:
    plain = [each.text for each in examples.taught(None) if each.labels and each.labels.isdisjoint(MAY_BE_ANY)]
    others = random.Random(0).sample(sorted(set(plain)), MOST_OTHERS)
    heads = {head: fitted(head, others) for head in order_heads.SURE}
    order_heads.WEIGHTS.write_text(json.dumps(heads, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
