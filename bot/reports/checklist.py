"""What is left to set up."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.profile import Profile
from bot.core.settings import Settings
from bot.trust.audit import ErrorClaim
from models.conversations import Conversation
from models.knowledge import Passage, Product
from models.lessons import AnswerStatus, SavedAnswer
from models.orders import Order


@dataclass(frozen=True)
class SetupStep:
    title: str
    is_done: bool
    how: str
    path: str = ""


def checklist(session: Session, profile: Profile, settings: Settings, claim: ErrorClaim) -> list[SetupStep]:
    has_products, has_pages, has_everyday, has_orders, has_chats = (
        session.scalar(query.limit(1)) is not None
        for query in (
            select(Product.id),
            select(Passage.id).where(Passage.product.is_(None)),
            select(SavedAnswer.id).filter_by(status=AnswerStatus.APPROVED).where(SavedAnswer.subject.is_not(None)),
            select(Order.id),
            select(Conversation.id).where(~Conversation.is_sample, Conversation.last_seq > 0),
        )
    )
    is_named = profile.name != Profile().name and bool(profile.contact_email)
    has_store = has_orders or settings.has_a_live_store
    has_returns = bool(profile.return_instructions or profile.return_address or profile.return_link)
    return [
        SetupStep("Name your shop", is_named, "And give an address for shoppers to write to.", "/settings"),
        SetupStep(
            "Import your products",
            has_products,
            "Give your shop's address, or upload its product export.",
            "/knowledge",
        ),
        SetupStep("Import your pages", has_pages, "Start with shipping and returns.", "/knowledge"),
        SetupStep(
            "Check the everyday answers", has_everyday, "Approve or edit what the bot has prepared.", "/everyday"
        ),
        SetupStep(
            "Set your opening hours", any(profile.week), "Shoppers are then told when to expect you.", "/settings"
        ),
        SetupStep("Add the widget", has_chats, "Paste the snippet into your storefront, and send a message."),
        SetupStep(
            "Connect your orders", has_store, "Set CANDOR_SHOPIFY_URL or CANDOR_WOOCOMMERCE_URL, or import a file."
        ),
        SetupStep("Set your return terms", has_returns, "The window, the fee, and how to send it back.", "/settings"),
        SetupStep("Connect Slack", bool(settings.slack_bot_token), "Run `candor slack manifest` on the server."),
        SetupStep(
            "Connect mail", bool(settings.smtp_url), "Set CANDOR_SMTP_URL, so that replies reach those who leave."
        ),
        SetupStep("Prove the error rate", claim.is_within_budget, "Mark a few drawn answers each day.", "/review"),
    ]
