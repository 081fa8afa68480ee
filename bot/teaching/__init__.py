"""What a manager tells the bot, and takes back: saved answers, notices, gaps and recalls."""
