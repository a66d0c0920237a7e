"""The JSON that we read and write, checked on the way in."""
