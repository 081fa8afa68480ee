"""The queries behind the dashboard."""
