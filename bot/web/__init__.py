"""FastAPI: the chat API, the widget, the inbox and the dashboard."""
