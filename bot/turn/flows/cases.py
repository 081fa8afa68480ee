"""One of the shop's own cases: its questions, one at a time, and then the team."""

from collections.abc import Sequence
from dataclasses import replace

from bot.conversations.reasons import Reason
from bot.conversations.transcript import LONGEST_MESSAGE
from bot.core.intents import GRAVE, HUMAN, Intent
from bot.core.text import is_address, is_pleasantry, sentences
from bot.knowledge.sources import Source, SourceKind
from bot.locales import chat, forms
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.effects import CaseDropped, CaseNoted, EmailLeft
from bot.turn.outcomes import Answer, Ask, Attempt, Choice, Handoff, Outcome
from bot.turn.tasks import FillingCase, Request
from bot.understanding.commands import Chat, Command, Question, SetDetails, StartRequest, Topic, WantPerson, Withdraw
from models.approvals import Kind

NOT_THIS = Choice(forms.NOT_WHAT_I_MEANT, Withdraw(words=forms.NOT_WHAT_I_MEANT))


def take_up(case: Intent, command: Command, dialogue: Dialogue) -> list[Outcome]:
    task = dialogue.task
    if isinstance(task, FillingCase) and task.request.intent == case.name:
        return fill_in(task, command.words, dialogue)
    if dialogue.memory.request or dialogue.shop.profile().is_paused or _cannot_wait(dialogue.reading.commands):
        return [Handoff(Reason.HIGH_RISK)]
    plain = Question(words=command.words, topic=command.topic if isinstance(command, Question) else Topic.UNKNOWN)
    form = FillingCase(request=Request(kind=Kind.CUSTOM, intent=case.name), question="", otherwise=plain)
    first, *rest = _go_on(form, case, dialogue)
    if isinstance(first, Ask):
        first = replace(
            first,
            text=joined(forms.A_FEW_DETAILS, first.text),
            choices=() if dialogue.inquiry.envelope else (NOT_THIS,),
        )
    return [first, *rest]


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


def as_answers(commands: Sequence[Command], dialogue: Dialogue) -> Sequence[Command]:
    """While a case is being collected. A person will read it, so what sounds like a request is only an answer."""
    if not isinstance(form := dialogue.task, FillingCase):
        return commands
    if urgent := _cannot_wait(commands):
        dialogue.stop_asking()
        return urgent
    if NOT_THIS.command in commands:
        drop(form, dialogue)
        dialogue.stop_asking()
        return [form.otherwise]
    if dialogue.inquiry.envelope:  # Its questions went in one letter, so all that comes back is their answer.
        return [SetDetails(words=dialogue.inquiry.message)]
    found = [SetDetails(words=each.words) if isinstance(each, StartRequest | WantPerson) else each for each in commands]
    if all(isinstance(each, Question | Chat) for each in found):
        said = (sentence for each in found if isinstance(each, Question) for sentence in sentences(each.words))
        statements = [each for each in said if "?" not in each and not is_pleasantry(each)]
        answer = " ".join(statements) if "?" in dialogue.inquiry.message else ""
        return [SetDetails(words=answer), *found] if answer or dialogue.inquiry.has_file else found
    return found


def drop(form: FillingCase, dialogue: Dialogue) -> None:
    case = dialogue.shop.house_rules().intents().get(form.request.intent)
    dialogue.effects.append(CaseDropped(case.tag or case.label if case else ""))


def what_to_say(intent: Intent, confidence: float) -> list[Outcome]:
    source = Source(SourceKind.ANSWER, chat.TEAM_ANSWER, "", intent.reply)
    return [Answer(Reason.FIXED_REPLY, Attempt(intent.reply, confidence, (source,)))] if intent.reply else []


def _cannot_wait(commands: Sequence[Command]) -> list[Command]:
    return [each for each in commands if isinstance(each, WantPerson) and each.intent in (HUMAN, *GRAVE)]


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
