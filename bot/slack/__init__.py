"""The Slack desk: cards out, events in."""
