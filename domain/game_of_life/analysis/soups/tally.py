"""What some soups have left, in a size that has a limit however many they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from domain.errors import InputError
from domain.game_of_life.analysis.objects.figures import UNSETTLED

Key = TypeVar("Key", str, int)

MOST_KINDS = 20_000
SAMPLES_KEPT = 5
LONGEST_LIVED_KEPT = 16
STORED_LONGEST_LIVED = "elders"  # their key in a saved search


@dataclass(frozen=True)
class SoupTally:
    """What some soups have left. A soup is known by its number in the search."""

    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)  # by apgcode, the commonest first
    samples: dict[str, list[int]] = field(default_factory=dict)  # the first soups to leave each
    longest_lived: list[tuple[int, int]] = field(default_factory=list)  # soup, rough lifespan

    def __add__(self, other: "SoupTally") -> "SoupTally":
        """Combine two tallies. The sum is the same in any order and grouping."""
        counts = Counter(self.objects) + Counter(other.objects)
        if len(counts) > MOST_KINDS:
            raise InputError(
                f"These soups leave over {MOST_KINDS:,} kinds of object, which is all that a"
                f" search keeps. The first {self.soups:,} soups fit."
            )
        objects = dict(greatest_first(counts.items()))
        samples = {
            code: sorted({*self.samples.get(code, ()), *other.samples.get(code, ())})[:SAMPLES_KEPT]
            for code in objects
        }
        oldest = greatest_first([*self.longest_lived, *other.longest_lived])[:LONGEST_LIVED_KEPT]
        return SoupTally(self.soups + other.soups, objects, samples, oldest)

    def to_dict(self) -> dict[str, Any]:
        return {
            "soups": self.soups,
            "objects": self.objects,
            "samples": self.samples,
            STORED_LONGEST_LIVED: self.longest_lived,
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        objects = {code: int(count) for code, count in dict(saved["objects"]).items()}
        samples = {code: [int(soup) for soup in saved["samples"][code]] for code in objects}
        longest_lived = [(int(soup), int(age)) for soup, age in saved[STORED_LONGEST_LIVED]]
        return cls(int(saved["soups"]), objects, samples, longest_lived)


def greatest_first(pairs: Iterable[tuple[Key, int]]) -> list[tuple[Key, int]]:
    """Sort pairs of a key and a number by falling number, and then by key."""
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))


def objects_and_kinds(objects: dict[str, int]) -> tuple[int, int]:
    """Count the objects and their kinds. A soup that did not settle is listed, but is neither."""
    counts = [count for code, count in objects.items() if code != UNSETTLED]
    return sum(counts), len(counts)
