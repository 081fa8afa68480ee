"""A reply to one of the shop's own actions: its button is pressed, or its form's question is answered."""

from actions.rasa.payloads import Payload
from bot.core.text import is_pleasantry
from bot.handoff.reasons import Reason
from bot.locales import chat
from bot.turn.dialogue import Dialogue
from bot.turn.flows import own_actions
from bot.turn.flows.requests import TAKES_OVER
from bot.turn.outcomes import Ask, Choice, Outcome, Step
from bot.turn.state import Form, Request
from bot.understanding.classifier import SURE, Tag
from bot.understanding.meaning import Act, Part, Understanding
from models.approvals import Kind
from models.conversations import Risk

RASA_INTENTS = {Act.CONSENT: "affirm", Act.YES: "affirm", Act.NO: "deny"}


def step(understood: Understanding, dialogue: Dialogue) -> Step | None:
    """None for a message that is neither."""
    inquiry, form, parts = dialogue.inquiry, dialogue.state.form, understood.parts
    if not form and inquiry.action_memory.buttons:  # A later "Yes" must not press one.
        dialogue.remember_for_actions(inquiry.action_memory.model_copy(update={"buttons": {}}))
    if not (form or inquiry.payload.startswith("/")) or inquiry.has_file:
        return None
    is_typed = not inquiry.payload
    if dialogue.shop.profile().is_paused or inquiry.wants_person or (is_typed and any(map(_is_for_a_person, parts))):
        dialogue.remember(form=None)
        return None
    if not form:
        payload = Payload.read(inquiry.payload)
        return Step(_pressed(payload, dialogue), _tag(payload.intent, dialogue))
    if is_typed and any(part.act is Act.DROP for part in parts):
        own_actions.forget(form.request, dialogue)
        dialogue.remember(form=None)
        return Step(Ask(Reason.SMALL_TALK, chat.DROPPED), _tag(form.request.intent, dialogue))
    if is_typed and any(map(_is_an_aside, parts)):
        return None
    return Step(_answered(form, parts, dialogue), _tag(form.request.intent, dialogue))


def reminder(form: Form, dialogue: Dialogue) -> Step:
    asking = Ask(Reason.REQUEST_DETAILS, form.question, tuple(map(Choice, dialogue.action_memory.buttons)))
    return Step(asking, _tag(form.request.intent, dialogue), follows=True)


def _is_an_aside(part: Part) -> bool:
    is_chat = part.act in (Act.THANKS, Act.GOODBYE, Act.WAIT) and is_pleasantry(part.text)
    return is_chat or (part.is_a_question and "?" in part.text)


def _is_for_a_person(part: Part) -> bool:
    is_sure = part.tag.risk is Risk.HIGH and part.tag.confidence >= SURE
    return is_sure and (part.tag.intent in TAKES_OVER or (part.act is Act.REQUEST and part.kind is not None))


def _pressed(payload: Payload, dialogue: Dialogue) -> Outcome:
    state = dialogue.state
    request = Request(
        kind=Kind.CUSTOM,
        intent=payload.intent,
        number=state.order_number,
        email=state.email,
        reason=dialogue.inquiry.message,
    )
    run = own_actions.start(request, dialogue, None, dialogue.identity)
    run.press(payload)
    return own_actions.outcome(run, request, dialogue)


def _answered(form: Form, parts: tuple[Part, ...], dialogue: Dialogue) -> Outcome:
    run = own_actions.start(form.request, dialogue, None, dialogue.identity)
    typed = Payload(RASA_INTENTS.get(parts[0].act, "") if len(parts) == 1 else "")
    run.answer(
        form.name,
        form.slot,
        run.scene.payload if dialogue.inquiry.payload else typed,
        dialogue.inquiry.situation.message,
    )
    return own_actions.outcome(run, form.request, dialogue)


def _tag(intent: str, dialogue: Dialogue) -> Tag:
    known = dialogue.shop.house_rules().intents().get(intent)
    return Tag(intent, known.risk if known else Risk.LOW, 1.0)
