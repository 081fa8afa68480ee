"""The commands that run a turn's own code on given text, store nothing and page nobody."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

Batch = Annotated[Path | None, typer.Option(metavar="FILE", help="JSON Lines in; one line out for each.")]
Message = Annotated[str | None, typer.Argument(help="What the shopper writes.")]


def ask(
    message: Message = None,
    product: Annotated[str | None, typer.Option(help="The handle of the product page that the shopper is on.")] = None,
    batch: Batch = None,
) -> None:
    """Show what the bot would reply, and why."""
    from bot.cli.cases import AskCase, print_results, read_cases

    cases = read_cases(AskCase, batch, message=message, product=product)

    from bot.cli.home import open_home
    from bot.evaluation.audition import hold_those_due
    from bot.knowledge.questions import Said
    from bot.turn.fallback import Responder
    from bot.turn.offline import resumed
    from bot.turn.shop import Shop

    responder = Responder(shop := Shop(*open_home()))
    hold_those_due(responder)
    shop.load_models()

    def work(case: AskCase) -> dict[str, Any]:
        history = tuple(Said(said.role == "shopper", said.text, case.product) for said in case.history or [])
        reply = responder.respond(resumed(case.message, case.product, history, shop)).reply
        return reply.extras() | {
            "text": reply.text,
            "intent": reply.tag.intent,
            "risk": reply.tag.risk,
            "confidence": reply.attempt.confidence,
            "draft": reply.attempt.text,
            "sources": reply.cited(),
            "signals": reply.attempt.signals,
            "reasons": [reply.reason],
        }

    print_results(cases, work)


def classify(
    message: Message = None,
    examples: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Intents to use instead: sentence,label.")
    ] = None,
    batch: Batch = None,
) -> None:
    """Show a message's intent and risk."""
    from bot.cli.cases import MessageCase, print_results, read_cases

    cases = read_cases(MessageCase, batch, message=message)

    from bot.cli.home import open_home
    from bot.evaluation.audition import hold_if_due
    from bot.knowledge.importers.examples import read_examples
    from bot.turn.executor import tag_of
    from bot.turn.inquiry import Inquiry
    from bot.turn.memory import Memory
    from bot.turn.outcomes import UNTAGGED
    from bot.turn.pipeline import read
    from bot.turn.shop import Shop
    from bot.understanding.local.recogniser import Recogniser

    intents = read_examples(examples) if examples else None
    hold_if_due(shop := Shop(*open_home()))
    given = Recogniser(intents, shop.encoders) if intents else None

    def work(case: MessageCase) -> dict[str, Any]:
        commands = read(Inquiry(case.message), shop).commands
        tags = (tag_of(command, Memory(), shop.house_rules()) for command in commands)
        tag = max(tags, key=lambda each: each.risk.level, default=UNTAGGED)
        # Other intents change what a message is called, never how risky it is.
        intent, confidence = given.recognise(case.message) if given else (tag.intent, tag.confidence)
        return {"intent": intent, "risk": tag.risk, "confidence": confidence}

    print_results(cases, work)


def check(
    text: Annotated[str | None, typer.Argument(help="The text to check.")] = None,
    source: Annotated[list[str] | None, typer.Option(help="A passage to check it against. Repeat for more.")] = None,
    question: Annotated[str | None, typer.Option(help="The question that the text answers.")] = None,
    batch: Batch = None,
) -> None:
    """Score any text against its sources, sentence by sentence."""
    from bot.cli.cases import CheckCase, print_results, read_cases

    cases = read_cases(CheckCase, batch, text=text, sources=source or [], question=question)

    from bot.cli.home import open_home
    from bot.core.settings import LOCAL_MODEL, load_settings
    from bot.evaluation.audition import hold_those_due
    from bot.turn.fallback import Responder
    from bot.turn.shop import Shop
    from bot.turn.text_check import check_text

    if load_settings().model == LOCAL_MODEL:
        print_results(cases, lambda case: asdict(check_text(case)))
        return
    responder = Responder(Shop(*open_home()))
    hold_those_due(responder)
    print_results(cases, lambda case: asdict(responder.check(case)))
