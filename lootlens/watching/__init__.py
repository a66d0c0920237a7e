"""Watching a table: in a film, or through a camera as it is played on."""
