"""What all games share: the event log, undo, seats, export and import."""
