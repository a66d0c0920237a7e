"""Films of whole games whose hauls are known, to measure `lootlens watch` and the live table.

`story` plays a game, `stills` renders each state of its table, and `footage` adds what moves.
"""
