"""The audit's draws, as posts with buttons."""

from contextlib import suppress
from dataclasses import dataclass

from slack_bolt import Ack
from slack_sdk import WebClient

from bot.core.database import Database
from bot.reports import claims
from bot.reports.claims import DrawnAnswer
from bot.slack import blocks
from bot.slack.blocks import Post, clipped
from bot.slack.buttons import Body, Buttons
from bot.slack.cards import SPEAKERS
from bot.slack.posting import Poster, Refused, calling_slack
from bot.trust import verdicts
from models.conversations import Turn
from models.handoffs import Job
from models.people import Agent
from models.trust import Draw, Verdict

ACTIONS = {f"draw_{verdict}": verdict for verdict in Verdict}
HEADING = "Was this answer right?"
LONGEST_LINE, MOST_SOURCES = 1000, 3
SAY_WHICH = "That reply has several answers. Mark the wrong one, so that it is no longer given,"
NEXT_STEPS = {
    Verdict.WRONG: "That answer is no longer given. A manager can mend its source, and correct those who got it,",
    Verdict.MISSED: "That question now goes to the team. A manager can answer it, and correct the shopper,",
}


@dataclass(frozen=True)
class Labelling:
    buttons: Buttons
    public_url: str

    def press(self, ack: Ack, body: Body, action: Body) -> None:
        verdict = ACTIONS[action["action_id"]]
        with self.buttons.pressed(ack, body, is_on_a_card=False) as press:
            if recall := verdicts.on_a_draw(press.session, press.number, press.agent, verdict):
                press.hint(f"{NEXT_STEPS[verdict]} at {self.public_url.rstrip('/')}/admin/recalls/{recall.id}")
            elif verdicts.leaves_open_which(press.session, press.number, verdict):
                conversation_id = press.session.get_one(Turn, press.number).conversation_id
                press.hint(f"{SAY_WHICH} at {self.public_url.rstrip('/')}/admin/conversations/{conversation_id}")


def deliver(db: Database, client: WebClient, channel: str, job: Job) -> None:
    """One that was labelled on the dashboard before it was posted needs no post."""
    with db.read() as session:
        draw = session.get_one(Draw, job.payload["turn"])
        drawn, agent = claims.drawn_answer(session, draw), session.get(Agent, draw.agent_id or 0)
    post = _post(drawn, agent)
    if draw.channel and draw.ts:
        with suppress(Refused), calling_slack():  # Someone may have deleted it.
            client.chat_update(channel=draw.channel, ts=draw.ts, text=post.text, blocks=post.blocks)
    elif drawn.said and not draw.verdict:
        posted = Poster(client, job).post(f"draw {draw.turn_id}", post, channel)
        with db.write() as session:
            draw = session.get_one(Draw, draw.turn_id)
            draw.channel, draw.ts = posted


def _post(drawn: DrawnAnswer, agent: Agent | None) -> Post:
    verdict, about = drawn.draw.verdict, f"{drawn.conversation_id} {drawn.draw.turn_id}"
    said = (f"{SPEAKERS[each.role]}: {clipped(each.text, LONGEST_LINE)}" for each in drawn.said[-6:])
    sources = (f"Source: {each['title']}: {each['quote']}" for each in drawn.sources[:MOST_SOURCES])
    buttons = (
        blocks.button(name, verdicts.WORDS[each], about) for name, each in ACTIONS.items() if each is not verdict
    )
    marked = f"{agent.name} marked it: {verdicts.WORDS[verdict]}" if verdict and agent else verdicts.EXPLAINED
    return blocks.post(
        HEADING,
        blocks.markup(f"*{HEADING}* It was drawn at random for the audit."),
        *blocks.sections("\n".join(said)),
        *map(blocks.context, sources),
        blocks.context(marked),
        *blocks.actions(*buttons),
    )
