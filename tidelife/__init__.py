"""Conway's Life, its still lifes and the Ocean: all public names of `domain`, in one place."""

from domain import game_of_life, ocean, still_lifes
from domain.errors import InputError, TidelifeError
from domain.game_of_life import *  # noqa: F403
from domain.game_of_life.library import CLASSICS
from domain.ocean import *  # noqa: F403
from domain.still_lifes import *  # noqa: F403

__all__ = ["CLASSICS", "InputError", "TidelifeError"]
__all__ += game_of_life.__all__
__all__ += ocean.__all__
__all__ += still_lifes.__all__
