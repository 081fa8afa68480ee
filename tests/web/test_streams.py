import asyncio

from bot.conversations import transcript
from bot.web import streams
from models.conversations import Role


def test_a_message_that_a_burst_of_others_has_buried_still_wakes_its_stream(db):
    with db.write() as session:
        quiet, busy = (transcript.find(session, transcript.start(session)[0]) for _ in range(2))
        for conversation in (quiet, *[busy] * (streams.NEWEST + 1)):
            transcript.append(session, conversation, Role.BOT, "Hello.")

    async def both_wake():
        return [await watching.wait(each.id, 0, 30) for each in (busy, quiet)]

    watching = streams.Streams(db, most=10)
    with watching.poller:
        assert asyncio.run(both_wake()) == [True, True]
