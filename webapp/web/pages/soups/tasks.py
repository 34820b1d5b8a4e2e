"""What a worker does for the soup search's routes."""

from domain.game_of_life import Pattern, SoupSearch
from webapp.live.worker.tasks import TaskContext
from webapp.worlds.life.world import LifeWorld


def world_of_soup(context: TaskContext, search: SoupSearch, number: int) -> bytes:
    pattern = Pattern(search.soup(number), f"Soup {search.seed(number)}")
    return LifeWorld(context.memory_left, pattern).to_bytes()


def lifespan(context: TaskContext, search: SoupSearch, number: int, rough_age: int) -> int:
    return search.lifespan(number, rough_age)
