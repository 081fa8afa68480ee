from typing import Any


def manifest(public_url: str | None) -> dict[str, Any]:
    """The Slack app that Candor needs: over HTTP to `public_url` or, without one, in Socket Mode."""
    address = {"request_url": f"{public_url.rstrip('/')}/slack/events"} if public_url else {}
    return {
        "display_information": {"name": "Candor", "description": "Hands shoppers' conversations to your team"},
        "features": {"bot_user": {"display_name": "Candor"}},
        "oauth_config": {"scopes": {"bot": ["chat:write", "channels:history", "groups:history", "users:read"]}},
        "settings": {
            "event_subscriptions": {"bot_events": ["message.channels", "message.groups"]} | address,
            "interactivity": {"is_enabled": True} | address,
            "socket_mode_enabled": not public_url,
        },
    }
