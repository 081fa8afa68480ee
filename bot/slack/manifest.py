from typing import Any

SCOPES = (
    *("chat:write", "commands", "reactions:write", "users:read", "files:read", "files:write"),
    *("channels:history", "channels:read", "groups:history", "groups:read"),
)


def manifest(public_url: str | None) -> dict[str, Any]:
    """The Slack app that Candor needs: over HTTP to `public_url` or, without one, in Socket Mode."""
    url = f"{public_url.rstrip('/')}/slack/events" if public_url else None
    address = {"request_url": url} if url else {}
    command = {
        "command": "/candor",
        "description": "The queue and today's figures",
        "usage_hint": "next, mine, overdue, tag NAME, search WORDS, mail, help",
    }
    return {
        "display_information": {"name": "Candor", "description": "Hands shoppers' conversations to your team"},
        "features": {
            "bot_user": {"display_name": "Candor"},
            "slash_commands": [command | ({"url": url} if url else {})],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": ["message.channels", "message.groups"]} | address,
            "interactivity": {"is_enabled": True} | address,
            "socket_mode_enabled": not public_url,
        },
    }
