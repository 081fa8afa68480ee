"""The menu: each of the manager's jobs, with its pages."""

from models.people import Agent

JOBS = {
    "Inbox": {"Inbox": "/inbox"},
    "Reports": {"Overview": "", "Team": "/team", "Conversations": "/conversations"},
    "Teach": {
        "Knowledge": "/knowledge",
        "Everyday": "/everyday",
        "Answers": "/answers",
        "Gaps": "/gaps",
        "Notices": "/notices",
        "Cases": "/intents",
    },
    "Test": {"Try a question": "/try", "Rehearsals": "/rehearsals"},
    "Trust": {"Budget": "/trust", "Review": "/review", "Recalls": "/recalls"},
    "Set up": {
        "Controls": "/controls",
        "Settings": "/settings",
        "Tags": "/tags",
        "Rules": "/rules",
        "People": "/people",
        "Privacy": "/privacy",
    },
}


def of(agent: Agent) -> dict[str, dict[str, str]]:
    return JOBS if agent.is_manager else {"Inbox": JOBS["Inbox"]}
