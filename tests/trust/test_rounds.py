import random
from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

from bot.core.errors import CandorError
from bot.core.profile import change_profile
from bot.core.settings import Settings
from bot.reports import certificate
from bot.trust import labels, rounds
from bot.trust.pipelines import Pipeline
from bot.trust.standing import standing
from bot.turn.fingerprint import fingerprint
from models.lessons import Correction
from models.trust import Origin, Round, ScoredDraft

PIPELINE = Pipeline("candor/reader", "today")
_conversations = count()


class Desk:
    """A shop's drafts and rounds, with no models involved."""

    def __init__(self, db):
        self.db = db

    def drafts(self, number, estimate=0.99, *, each=1, pipeline=PIPELINE, sendable=True, **signals):
        blank = {"question": "Q", "context": [], "text": "A", "sources": [], "model": pipeline.model}
        rows = [
            ScoredDraft(
                **blank,
                conversation=f"c{conversation}",
                pipeline=pipeline.digest,
                signals={"estimate": estimate, **signals},
                sendable=sendable,
            )
            for conversation in [next(_conversations) for _ in range(number)]
            for _ in range(each)
        ]
        with self.db.write() as session:
            session.add_all(rows)
        return rows

    def mark(self, drafts, is_right, origin=Origin.AGENT):
        with self.db.write() as session:
            for draft in drafts:
                labels.record(session, session.merge(draft), origin, is_right=is_right)

    def open(self, size=100, days=0):
        with self.db.write() as session:
            rounds.open_round(session, planned := rounds.plan(session, PIPELINE, size, days))
        return planned

    def drawn(self):
        with self.db.write() as session:
            return rounds.draws(session, rounds.advance(session))

    def label(self, drafts, wrong=0):
        with self.db.write() as session:
            return rounds.label(session, {draft.id: number >= wrong for number, draft in enumerate(drafts)})

    def whole_round(self, wrong=0, size=100):
        self.open(size)
        self.drafts(size)
        return self.label(self.drawn(), wrong)

    def standing(self, pipeline=PIPELINE):
        with self.db.read() as session:
            return standing(session, pipeline)


@pytest.fixture
def desk(db):
    return Desk(db)


def test_a_round_certifies_only_when_its_last_draw_is_labelled(any_db):
    desk = Desk(any_db)
    desk.open()
    desk.drafts(130)
    *most, last = desk.drawn()
    desk.label(most)
    assert (len(most), desk.standing().status) == (99, "provisional")
    ended = desk.label([last])
    assert (desk.standing().status, desk.standing().rule.threshold) == ("certified", ended.result["threshold"])
    assert (ended.result["answers"], ended.result["bound"]) == (100, pytest.approx(1 - 0.035**0.01))


def test_the_draw_is_one_sendable_draft_from_each_conversation_since_the_round_opened(desk):
    desk.drafts(50)
    desk.open()
    desk.drafts(20, sendable=False)
    desk.drafts(20, 0.05)
    desk.drafts(20, pipeline=replace(PIPELINE, digest="another"))
    fair = desk.drafts(99, each=3)
    assert desk.drawn() == []
    fair += desk.drafts(21, each=3)
    drawn = desk.drawn()
    assert {draft.id for draft in drawn} < {draft.id for draft in fair}
    assert len({draft.conversation for draft in drawn}) == len(drawn) == 100
    assert [draft.conversation for draft in drawn] != list(dict.fromkeys(d.conversation for d in fair))[:100]


def test_nothing_is_drawn_before_the_period_is_over(desk):
    desk.open(days=1)
    desk.drafts(120)
    assert desk.drawn() == []


@pytest.mark.parametrize("origin", [Origin.AGENT, Origin.THUMB])
def test_labels_from_handoffs_and_thumbs_never_certify(desk, origin):
    desk.open()
    desk.drafts(100)
    desk.mark(drawn := desk.drawn(), True, origin)
    assert desk.label(drawn[:1]).status == "labelling"


def test_a_failed_round_takes_the_certificate_away_and_makes_the_next_stricter(desk):
    first = desk.whole_round()
    failed = desk.whole_round(wrong=20)
    assert (failed.status, desk.standing().status) == ("failed", "provisional")
    assert not desk.standing().rule.answers({"estimate": 0.99})
    assert [failed.alpha, desk.open(200).alpha] == pytest.approx([first.alpha * 0.3, first.alpha * 0.09])


def test_a_renewal_after_a_month_starts_afresh(desk):
    first = desk.whole_round()
    with desk.db.write() as session:
        session.get(Round, first.id).opened_at -= timedelta(days=31)
    assert desk.open().alpha == first.alpha


def test_abandoning_a_round_that_is_going_badly_does_not_keep_the_old_certificate(desk):
    desk.whole_round()
    desk.open()
    desk.drafts(100)
    desk.label(desk.drawn()[:50], wrong=20)
    with desk.db.write() as session:
        rounds.abandon(session)
    assert desk.standing().status == "provisional"


def test_abandoning_a_round_that_has_collected_anything_spends_its_alpha(desk):
    alphas = []
    for drafts in (0, 1, 0):
        alphas.append(desk.open().alpha)
        desk.drafts(drafts)
        desk.drawn()
        with desk.db.write() as session:
            rounds.abandon(session)
    assert alphas[0] == alphas[1] > alphas[2]


def test_an_ended_rounds_labels_cannot_change(desk):
    desk.open()
    desk.drafts(100)
    desk.label(drawn := desk.drawn(), wrong=10)
    with pytest.raises(CandorError, match="No round is open"):
        desk.label(drawn)


def test_a_round_that_could_prove_nothing_and_a_second_round_are_refused(desk):
    with pytest.raises(CandorError, match="It takes 66"):
        desk.open(65)
    desk.open()
    with pytest.raises(CandorError, match="open already"):
        desk.open()


@pytest.mark.parametrize("change", [{"model": "openai/other"}, {"digest": "tomorrow"}])
def test_another_model_or_pipeline_voids_the_certificate(desk, change):
    desk.whole_round()
    after = desk.standing(replace(PIPELINE, **change))
    assert (after.status, "void" in after.why) == ("provisional", True)


@pytest.mark.parametrize(
    ("change", "voids"), [({"reasoning": True}, True), ({"model": "x/y"}, True), ({"public_url": "x"}, False)]
)
def test_the_fingerprint_follows_what_shapes_a_draft(tmp_path, change, voids):
    assert (fingerprint(Settings(home=tmp_path)) != fingerprint(Settings(home=tmp_path, **change))) is voids


@pytest.mark.parametrize(
    ("change", "status"),
    [({"budget": 0.1}, "certified"), ({"budget": 0.02}, "provisional"), ({"policy": "token_rule"}, "provisional")],
)
def test_a_certificate_covers_only_its_own_policy_and_no_tighter_budget(desk, change, status):
    desk.whole_round()
    with desk.db.write() as session:
        change_profile(session, **change)
    assert desk.standing().status == status


@pytest.mark.parametrize("cause", ["age", "knowledge"])
def test_age_or_changed_knowledge_makes_it_stale_and_keeps_its_threshold(desk, cause):
    ended = desk.whole_round()
    with desk.db.write() as session:
        if cause == "age":
            session.get(Round, ended.id).drawn_at -= timedelta(days=91)
        else:
            session.add(Correction(passage="any", text="Reworded."))
    assert (desk.standing().status, desk.standing().rule.threshold) == ("stale", ended.result["threshold"])


def test_a_refit_learns_from_the_shops_labels_which_signal_matters(desk):
    chance = random.Random(0)
    for stated, share_right in ((1.0, 0.97), (0.5, 0.4)):
        for draft in desk.drafts(80, 0.85, stated=stated):
            desk.mark([draft], chance.random() < share_right)
    assert "Refitted on 160" in desk.open().calibrator["origin"]
    high, unstated, medium = (desk.standing().rule.confidence({"estimate": 0.85, "stated": s}) for s in (1, None, 0.5))
    assert high > unstated > medium
    assert high - medium > 0.2


def test_a_certified_rule_stays_in_force_while_the_next_round_is_open(desk):
    desk.whole_round()
    before = desk.standing().rule
    desk.mark(desk.drafts(80, 0.9), False)
    desk.open()
    assert desk.standing().rule == before


def test_an_erased_draw_needs_no_label_and_never_counts_as_right(desk):
    desk.open()
    desk.drafts(100)
    drawn = desk.drawn()
    desk.label(drawn[:95])
    with desk.db.write() as session:
        for draft in drawn[90:99]:
            session.get(ScoredDraft, draft.id).text = ""
    ended = desk.label(drawn[98:])
    assert (ended.status, ended.result["wrong"]) == ("failed", 9)


def test_a_round_ends_when_its_last_draw_without_a_label_is_erased(desk):
    desk.open()
    desk.drafts(100)
    *rest, last = desk.drawn()
    desk.label(rest)
    with desk.db.write() as session:
        session.get(ScoredDraft, last.id).text = ""
        assert rounds.advance(session) is None
    assert desk.standing().last_round.result["wrong"] == 1


def test_abandoning_says_that_it_ends_a_standing_certificate(desk):
    desk.whole_round()
    underway = desk.open(size=200)
    desk.drafts(200)
    desk.drawn()
    with desk.db.read() as session:
        lost = certificate.lost_by_abandoning(session, session.get(Round, underway.id), desk.standing())
    assert "certificate ends" in lost
