"""Candor: a support chatbot that measures how likely each reply is to be right."""

import os

# litellm reads these as it is imported. Without them it downloads two tables, and loads any .env file that it finds.
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
