"""A soup search as a saved item. Pages read what is saved, so nothing shown can be lost."""

import time
from concurrent.futures import Executor
from functools import lru_cache

from PIL import Image

from domain.errors import InputError
from domain.game_of_life import SoupSearch
from domain.game_of_life.analysis.soups.saving import SavedSearch
from domain.jobs import Progress
from domain.pictures import as_png
from domain.words import as_sentence
from webapp.storage import Content, Item, NotFound, Storage
from webapp.worlds.life.pictures import INK
from webapp.worlds.world import THUMBNAIL_SIZE

KIND = "soups"
SAVE_SECONDS = 0.4


def stored(storage: Storage, item_id: str) -> tuple[Item, SavedSearch]:
    item = storage.item(item_id)
    if item.kind != KIND or item.handout:
        raise NotFound
    return item, _read(storage, item)


@lru_cache(4)
def _read(storage: Storage, item: Item) -> SavedSearch:
    """Once for each revision, however many pages are polling."""
    return SavedSearch.from_bytes(storage.content(item).state)


def content_of(saved: SavedSearch) -> Content:
    return Content(thumbnail=_thumbnail(saved.search), state=saved.to_bytes())


def carry_on(storage: Storage, item_id: str, executor: Executor, progress: Progress) -> None:
    """Run what is left of a stored search, and save it as it goes."""
    item, saved = stored(storage, item_id)
    search, tally, saved_at = saved.search, saved.tally, float("-inf")
    refusal = None
    try:
        for batch in search.batches(tally.soups, executor, progress):
            tally += batch.tally()
            if time.monotonic() > saved_at + SAVE_SECONDS:
                saved = SavedSearch(search, tally)
                item, saved_at = storage.save(item, content_of(saved)), time.monotonic()
    except InputError as error:  # the same soups would only bring it again
        refusal = as_sentence(error.sentence)
    finally:
        if refusal or tally is not saved.tally:
            storage.save(item, content_of(SavedSearch(search, tally, refusal=refusal)))


@lru_cache(16)
def _thumbnail(search: SoupSearch) -> bytes:
    """Its first soup."""
    [bitmap] = search.bitmaps([0])
    alive = Image.fromarray(bitmap * 255)
    alive = alive.crop(alive.getbbox())
    image = Image.new("RGBA", alive.size, INK)
    image.putalpha(alive)
    zoom = min(THUMBNAIL_SIZE) // max(alive.size)
    return as_png(image.resize((alive.width * zoom, alive.height * zoom), Image.Resampling.NEAREST))
