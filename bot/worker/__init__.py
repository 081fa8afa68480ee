"""Celery: the work that leaves a request, from the outbox."""
