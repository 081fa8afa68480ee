from bot.turn.outcomes import Attempt
from bot.turn.reply import citations
from bot.turn.shop import Shop
from models.trust import ScoredDraft


def as_row(draft: Attempt, shop: Shop, conversation: str, turn_id: int) -> ScoredDraft:
    """A draft as it is kept, to be labelled and fitted on."""
    return ScoredDraft(
        turn_id=turn_id,
        conversation=conversation,
        model=shop.model.name,
        pipeline=shop.pipeline.digest,
        question=draft.question,
        context=list(draft.context),
        text=draft.text,
        sources=citations(draft.sources),
        signals=draft.signals,
        confidence=draft.confidence,
        stated_reason=draft.doubt.stated_reason,
        sendable=draft.sendable,
    )
