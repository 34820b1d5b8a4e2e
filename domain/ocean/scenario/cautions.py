"""Settings that are allowed, but give an ocean that would mislead someone who was not told."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.ocean.scenario.species import Species


class SettingWarning(NamedTuple):
    key: str
    sentence: str


@dataclass(frozen=True)
class Caution:
    """A warning that applies when the trait `least` is no greater than any of `others`.

    It is plain data, so that a page can try it on numbers that have not been saved.
    """

    trait: str  # the one to change
    least: str
    others: tuple[str, ...]
    words: str  # they follow the species' label
    unless: str = "gain"  # the caution does not apply while this trait is on

    def holds_for(self, species: Species) -> bool:
        if getattr(species, self.unless):
            return False
        return all(getattr(species, self.least) <= getattr(species, key) for key in self.others)


# Birth counts as a meal, so in its nth turn a hunter that never eats has age n and hunger n.
# It is due to breed in turn `breed_every`, and does so if it is then alive and still fed.
BREEDS_UNFED = Caution(
    "fed_for",
    least="breed_every",
    others=("fed_for", "starve_after", "lifespan"),
    words="can breed without ever eating, so it may live on with no food at all."
    " To prevent that, set “fed for” below “breed every”.",
)


UNGRAZED = "Nothing grazes the plankton. Give a kind of prey a gain."
NO_PLANKTON = "lives on energy and has no plankton, so it will starve. Set “regrow after” above 0."


def cautions_for(species: Species) -> list[Caution]:
    """Return the cautions that can apply to this kind of species."""
    return [BREEDS_UNFED] if species.is_hunter else []
