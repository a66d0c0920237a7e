"""Telling a game's turns from what a camera sees come and go.

`turns` sorts the changes into drops, flicks and loot, with the help of `stashes`. `hauls` says if
the loot is beyond doubt, after a `second_look` at its cubes.
"""
