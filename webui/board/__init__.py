"""The board: a photo with its cubes, rooms, referee and corrections, for any page to embed."""

from webui.board.host import Board, Choice, Player, chosen_cubes
from webui.board.routes import mount_board

__all__ = ["Board", "Choice", "Player", "chosen_cubes", "mount_board"]
