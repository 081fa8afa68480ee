"""Each signal in a manager's words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Meaning:
    label: str
    sign: int = 1
    """-1 where more of it speaks against a draft."""


SIGNALS = {
    "answers": Meaning("The source answers the question"),
    "reading": Meaning("The close reading, by itself"),
    "covered": Meaning("The source covers the question's words"),
    "near_miss": Meaning("The source gives a related fact instead", -1),
    "verdict": Meaning("The source bears out the yes or no"),
    "cited": Meaning("The cited sources exist"),
    "support": Meaning("Support for the weakest sentence"),
    "invented": Meaning("Facts that no source has", -1),
    "retrieval": Meaning("Strength of the search match"),
    "lead": Meaning("Lead over the next source"),
    "conflict": Meaning("Another source disagrees", -1),
    "agreement": Meaning("Agreement between samples"),
    "semantic_entropy": Meaning("Semantic entropy of the samples", -1),
    "token_mean": Meaning("Mean token probability"),
    "token_min": Meaning("Lowest token probability"),
    "token_fact": Meaning("Probability of the fact's tokens"),
    "token_entropy": Meaning("Entropy of the top tokens", -1),
    "token_margin": Meaning("Margin of the top token"),
    "stated": Meaning("The model's own High, Medium or Low"),
    "inferred": Meaning("Marked by the model as inferred", -1),
}
