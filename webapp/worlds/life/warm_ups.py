"""What the background compiles for Life, the soups and the atlas, the most urgent first."""

from contextlib import suppress

from domain.game_of_life import SoupSearch, loads
from domain.game_of_life.analysis.soups.tally import SoupTally
from domain.game_of_life.engines.hashlife.store import SMALLEST_MEMORY_CAP, OutOfMemory, Store
from domain.game_of_life.library import CLASSICS
from domain.progress import Progress
from domain.still_lifes import census
from webapp.worlds.life.cards import census_card, identity_card
from webapp.worlds.life.pictures import LifeView
from webapp.worlds.life.world import FIRST_PATTERN, LifeWorld
from webapp.worlds.world import WARM_UP_MEMORY


def first_frame() -> None:
    """Compile the reading and drawing of a pattern, while a worker compiles the step."""
    world = LifeWorld(WARM_UP_MEMORY)
    world.picture(LifeView(x=0, y=0, width=8, height=8))
    world.status()


def collecting() -> None:
    """Fill the smallest store, so that HashLife collects its garbage."""
    store = Store(SMALLEST_MEMORY_CAP)
    with suppress(OutOfMemory):
        while True:
            store.make_room(SMALLEST_MEMORY_CAP, lambda: None, prefer_collect=False)


def identifying() -> None:
    for board in loads("b2o$2o$bo!").board, CLASSICS[FIRST_PATTERN].pattern().board:
        identity_card(board, Progress())
        census_card(board, 0, Progress())


def soup_search() -> None:
    for rule in "B3/S23", "B36/S23":
        search = SoupSearch("warm", 50, rule)
        search.results(sum((batch.tally() for batch in search.batches()), SoupTally()))


def atlas() -> None:
    for mirrored in False, True:
        census(8, mirrored=mirrored)


FIRST_MINUTE = first_frame, LifeWorld.warm_up_stepping, LifeWorld.warm_up_saving
THE_REST = LifeWorld.warm_up_playing, LifeWorld.warm_up, identifying, collecting
