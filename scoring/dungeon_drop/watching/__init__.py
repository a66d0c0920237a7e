"""Telling a game's turns from what a camera sees come and go.

`turns` sorts the changes into drops, flicks and loot. `hauls` says if the loot is beyond doubt.
"""
