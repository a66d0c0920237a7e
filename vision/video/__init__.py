"""Frames in, the table at rest out.

`stillness` says when to look, `follower` says what has come and gone, and `watcher` joins the two.
"""
