"""Scoring the table from photos: whose stash is whose, what each is worth, and who is ahead."""
