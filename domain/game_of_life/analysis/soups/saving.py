"""A search and its tally so far, as JSON."""

import json
from typing import NamedTuple

from domain.errors import TidelifeError
from domain.game_of_life.analysis.soups.search import SoupSearch
from domain.game_of_life.analysis.soups.soup import TURNED_HALVES
from domain.game_of_life.analysis.soups.tally import SoupTally
from domain.game_of_life.rules.errors import RuleError

VERSION = 2  # 1 had no rule file and no refusal, and its D4_x soups had two empty quarters


class SavedSearch(NamedTuple):
    """A search to resume. Its tally covers exactly the first `tally.soups` soups."""

    search: SoupSearch
    tally: SoupTally
    csv_bytes: int = 0  # how much of the command line's CSV file tells of those
    refusal: str | None = None  # why it can go no further, as when its rule explodes

    def to_bytes(self) -> bytes:
        parts = {"search": vars(self.search), "tally": self.tally.to_dict()}
        return json.dumps({"version": VERSION} | self._asdict() | parts).encode()

    @staticmethod
    def from_bytes(state: bytes) -> "SavedSearch":
        try:
            saved = json.loads(state)
            if saved["version"] > VERSION:
                raise TidelifeError("This search was saved by a newer Tidelife. Upgrade first.")
            if saved["version"] == 1 and saved["search"]["symmetry"] in TURNED_HALVES:
                saved["search"]["fills_quarters"] = False
            search, tally = SoupSearch(**saved["search"]), SoupTally.from_dict(saved["tally"])
            return SavedSearch(search, tally, int(saved["csv_bytes"]), saved.get("refusal"))
        except RuleError:
            raise
        except (ValueError, LookupError, TypeError) as error:
            raise TidelifeError("This search is damaged, and has been left as it is.") from error
