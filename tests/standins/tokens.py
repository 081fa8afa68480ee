"""An OAuth token server for one mailbox. It also tells a mail server whose a token is."""

import uuid
from urllib.parse import parse_qsl

from tests.standins.loopback import Loopback

CLIENT, SECRET, REFRESH_TOKEN = "an-app", "its-secret", "a-refresh-token"
GRANTS = (
    {"grant_type": "client_credentials", "scope": "https://outlook.office365.com/.default"},
    {"grant_type": "refresh_token", "refresh_token": REFRESH_TOKEN},
)


class TokenServer(Loopback):
    def __init__(self):
        self.user, self.issued, self.life = "", {}, 3600

    def settings(self):
        return {"mail_token_url": f"{self.url}/token", "mail_client_id": CLIENT, "mail_client_secret": SECRET}

    def handle(self, path, headers, body):
        form = dict(parse_qsl(body.decode()))
        if path == "/introspect":
            return (200, {"email": self.issued[form["token"]]}) if form["token"] in self.issued else (401, {})
        if (form.pop("client_id", ""), form.pop("client_secret", "")) != (CLIENT, SECRET):
            return 401, {"error": "invalid_client", "error_description": "The client secret has expired."}
        if form not in GRANTS:
            return 400, {"error": "invalid_grant"}
        self.issued[token := uuid.uuid4().hex] = self.user
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": self.life}
