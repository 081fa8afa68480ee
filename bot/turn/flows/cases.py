"""One of the shop's own cases: its questions, one at a time, and then the team."""

from dataclasses import replace

from bot.conversations.reasons import Reason
from bot.conversations.transcript import LONGEST_MESSAGE
from bot.core.intents import Intent
from bot.core.text import is_address
from bot.knowledge.sources import Source, SourceKind
from bot.locales import chat, forms
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import CaseNoted, EmailLeft
from bot.turn.outcomes import Answer, Ask, Attempt, Handoff, Outcome
from bot.turn.tasks import FillingCase, Request
from models.approvals import Kind


def take_up(case: Intent, words: str, dialogue: Dialogue) -> list[Outcome]:
    task = dialogue.task
    if isinstance(task, FillingCase) and task.request.intent == case.name:
        return fill_in(task, words, dialogue)
    if dialogue.memory.request or dialogue.shop.profile().is_paused:
        return [Handoff(Reason.HIGH_RISK)]
    form = FillingCase(request=Request(kind=Kind.CUSTOM, intent=case.name), question="")
    first, *rest = _go_on(form, case, dialogue)
    return [replace(first, text=joined(forms.A_FEW_DETAILS, first.text)) if isinstance(first, Ask) else first, *rest]


def fill_in(form: FillingCase, words: str, dialogue: Dialogue) -> list[Outcome]:
    case = dialogue.shop.house_rules().intents().get(form.request.intent)
    was_asked = form == dialogue.inquiry.memory.task
    if (answer := words.strip()[:LONGEST_MESSAGE]) and was_asked:
        form = form.but(answers=form.answers | {form.question: answer})
    if is_address(answer) and not dialogue.inquiry.envelope:
        dialogue.effects.append(EmailLeft(answer))
    if not case or dialogue.shop.profile().is_paused:  # A manager may have deleted it meanwhile.
        return _hand_over(form, dialogue)
    return _go_on(form, case, dialogue)


def what_to_say(intent: Intent, confidence: float) -> list[Outcome]:
    source = Source(SourceKind.ANSWER, chat.TEAM_ANSWER, "", intent.reply)
    return [Answer(Reason.FIXED_REPLY, Attempt(intent.reply, confidence, (source,)))] if intent.reply else []


def _go_on(form: FillingCase, case: Intent, dialogue: Dialogue) -> list[Outcome]:
    if case.photo and dialogue.inquiry.has_file:
        said = form.answers.get(case.photo, "")
        form = form.but(answers=form.answers | {case.photo: joined(f"{forms.PHOTO_ATTACHED}.", said)})
    open_questions = [each for each in (*case.questions, case.photo) if each and each not in form.answers]
    if not open_questions or forms.THEIR_ANSWERS in form.answers:
        return [*what_to_say(case, 1.0), *_hand_over(form, dialogue)]

    is_a_mail = dialogue.inquiry.envelope is not None  # A letter for each question would take days.
    question = forms.THEIR_ANSWERS if is_a_mail else open_questions[0]
    dialogue.remember(task=form.but(question=question))
    dialogue.effects.append(CaseNoted(form.answers, is_finished=False))
    if is_a_mail:
        return [Ask(Reason.REQUEST_DETAILS, forms.all_at_once(open_questions))]
    return [Ask(Reason.REQUEST_DETAILS, joined(question, forms.ATTACH_OR_SAY if question == case.photo else ""))]


def _hand_over(form: FillingCase, dialogue: Dialogue) -> list[Outcome]:
    dialogue.stop_asking()
    dialogue.effects.append(CaseNoted(form.answers, is_finished=True))
    return [Handoff(Reason.CASE)]
