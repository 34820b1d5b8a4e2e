"""A search and its tally so far, as JSON."""

import json
from typing import NamedTuple

from domain.errors import TidelifeError
from domain.game_of_life.analysis.soups.search import SoupSearch
from domain.game_of_life.analysis.soups.tally import SoupTally

VERSION = 1


class SavedSearch(NamedTuple):
    """The tally is of the first `tally.soups` soups, and of no other."""

    search: SoupSearch
    tally: SoupTally
    csv_bytes: int = 0  # how much of the command line's CSV file tells of those

    def to_bytes(self) -> bytes:
        parts = {"search": vars(self.search), "tally": vars(self.tally)}
        return json.dumps({"version": VERSION, **parts, "csv_bytes": self.csv_bytes}).encode()

    @staticmethod
    def from_bytes(state: bytes) -> "SavedSearch":
        try:
            saved = json.loads(state)
            if saved["version"] > VERSION:
                raise TidelifeError("This search was saved by a newer Tidelife. Upgrade first.")
            search, tally = (
                SoupSearch.from_dict(saved["search"]),
                SoupTally.from_dict(saved["tally"]),
            )
            return SavedSearch(search, tally, int(saved["csv_bytes"]))
        except (ValueError, LookupError, TypeError) as error:
            raise TidelifeError("This search is damaged, and has been left as it is.") from error
