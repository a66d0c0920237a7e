"""The pages that all games share: the list, seats, history, undo, export and polling."""
