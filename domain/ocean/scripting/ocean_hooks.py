"""Calling the code of a subclass of Ocean: `on_start`, `on_step` and its measures."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from domain.ocean.scripting.attributes import Attributes, attributes_of
from domain.ocean.scripting.object_cache import MEASURES_ONLY_LOOK, MeasureChanges, ObjectCache
from domain.ocean.scripting.quantities import Measure, MistakeAt
from domain.ocean.scripting.subclasses import members_of


class OceanHooks:
    def __init__(self, cache: ObjectCache) -> None:
        self._cache = cache
        self.measures = members_of(type(cache.ocean), Measure)

    def on_start(self) -> None:
        with self._running("on_start"):
            self._cache.ocean.on_start()

    def on_step(self) -> None:
        with self._running("on_step"):
            self._cache.ocean.on_step()

    def measure(self, *, may_be_too_early: bool = False) -> dict[str, float | None]:
        """Take every measure, and refuse one that changes anything.

        If it `may_be_too_early`, one that fails has no value: it may need what a step will set.
        """
        if not self.measures:
            return {}
        before = self._attributes()
        values = {name: self._value_of(it, may_be_too_early) for name, it in self.measures.items()}
        if not _are_alike(before, self._attributes()):
            culprit = self._culprit()
            words = f"{culprit.name} has changed an attribute: {MEASURES_ONLY_LOOK}"
            raise MistakeAt(culprit.place, words)
        return values

    def _value_of(self, measure: Measure, may_be_too_early: bool) -> float | None:
        try:
            with self._running(measure.name), self._cache.read_only():
                value = measure.method(self._cache.ocean)
        except Exception as error:
            if may_be_too_early and not isinstance(error, MeasureChanges):
                return None
            raise
        return measure.number_from(value)

    def _culprit(self) -> Measure:
        """Find the measure that changed an attribute, by taking each once more.

        If none changes it again, blame the first.
        """
        measures = [*self.measures.values()]
        for measure in measures:
            before = self._attributes()
            self._value_of(measure, may_be_too_early=True)
            if not _are_alike(before, self._attributes()):
                return measure
        return measures[0]

    def _attributes(self) -> Attributes:
        return attributes_of(self._cache, only_to_compare=True)

    @contextmanager
    def _running(self, name: str) -> Iterator[None]:
        self._cache.hook = name
        try:
            yield
        finally:
            self._cache.hook = None


def _are_alike(before: Attributes, after: Attributes) -> bool:
    return before == after or json.dumps(before) == json.dumps(after)  # a NaN equals nothing
