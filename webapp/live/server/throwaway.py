"""A reader's copy of an embedded world: it counts against the limits, and is never stored."""

import secrets
from dataclasses import dataclass

from webapp.live import protocol
from webapp.live.server.run_handle import RunHandle
from webapp.storage import Content, Item


@dataclass(frozen=True, kw_only=True)
class Throwaway(Item):
    original: Item

    @staticmethod
    def of(original: Item, reader: str) -> "Throwaway":
        kind, name = original.kind, original.name
        return Throwaway(secrets.token_hex(12), kind, reader, name, False, 0, 0, original=original)


class ThrowawayRun(RunHandle):
    """Whenever it is loaded, it begins afresh, paused, from the original as that is then."""

    item: Throwaway

    def _content(self, may_play: bool) -> Content:
        original = self._host.content(self.item.original)
        return Content(False, original.speed, original.thumbnail, original.state)

    def _save(self, save: protocol.Save) -> None:
        """It has nowhere to go."""
