"""What an Ocean and a Simulation both tell of themselves."""

from domain.ocean.analysis.fates import Fates
from domain.ocean.analysis.history import Extinction
from domain.ocean.analysis.recorder import means_of, plankton_of
from domain.ocean.analysis.verdict import Verdict


class Readings:
    __slots__ = ()

    _fates: Fates

    @property
    def populations(self) -> dict[str, int]:
        return self._fates.engine.populations

    @property
    def plankton(self) -> int:
        """The cells that have some."""
        return plankton_of(self._fates.engine)

    @property
    def means(self) -> dict[str, dict[str, float | None]]:
        """Of each evolving trait, by species; None if that has no members."""
        return means_of(self._fates.engine)

    @property
    def verdict(self) -> Verdict:
        return self._fates.verdict

    @property
    def extinctions(self) -> tuple[Extinction, ...]:
        """The groups that have died out and not been brought back, earliest first."""
        return self._fates.extinctions

    @property
    def extinct_at(self) -> dict[str, int]:
        """The step at which each species died out, unless it was brought back; earliest first."""
        return self._fates.extinct_at

    @property
    def absent(self) -> list[str]:
        """The creatures of which there are none, though they never died out."""
        return self._fates.absent
