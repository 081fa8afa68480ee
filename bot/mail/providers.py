"""What to check when a mail server will not let Candor in."""

from urllib.parse import urlsplit

from pydantic import SecretStr

from bot.core.settings import Settings

MICROSOFT, GOOGLE = (".office365.com", ".outlook.com"), (".gmail.com", ".googlemail.com")
SET_UP_OAUTH = "Set CANDOR_MAIL_TOKEN_URL, CANDOR_MAIL_CLIENT_ID and CANDOR_MAIL_CLIENT_SECRET, as in docs/email.md."


def advice(settings: Settings, url: SecretStr, name: str) -> str:
    """`name` is that of the setting which holds the URL."""
    host, has_oauth = urlsplit(url.get_secret_value()).hostname or "", bool(settings.mail_token_url)
    if host.endswith(MICROSOFT) and not has_oauth:
        return f"Microsoft 365 takes no password, not even an app password. {SET_UP_OAUTH}"
    if host.endswith(MICROSOFT):
        return (
            "The app needs IMAP.AccessAsApp and SMTP.SendAsApp with an admin's consent, a service principal in "
            "Exchange with FullAccess to the mailbox, and a secret that has not expired. SMTP AUTH must be on too."
        )
    if host.endswith(GOOGLE) and not has_oauth:
        return "Gmail refuses the account's own password. Turn on two-step verification, and use an app password."
    if host.endswith(GOOGLE):
        return (
            "CANDOR_MAIL_REFRESH_TOKEN must be for this mailbox, with the scope https://mail.google.com/. "
            "An external app that is still in testing loses its tokens after seven days."
        )
    return f"Check each part of {name}{', and the OAuth settings' * has_oauth}."
