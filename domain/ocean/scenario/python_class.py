"""What a scenario notes of a class written in Python. It is data, and names no path.

That is enough to check its settings, and to draw its sliders, colours and charts. Only a step needs
the class itself.
"""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt, model_validator

from domain.errors import InputError
from domain.ocean.model.arrays import GENES, MAX_OWN_CAUSES, MAX_OWN_GENES, UNIT
from domain.ocean.model.bodies import BodyLayout
from domain.ocean.refusals import shown
from domain.ocean.scenario.names import key_of_class, species_name, standard_key
from domain.ocean.scenario.parameters import MAX_SEED, Parameter
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import TRAITS

MAX_OWN_TRAITS, MAX_STATES, MAX_FIELDS, MAX_MEASURES = 16, 4, 8, 16  # of one class
MAX_VALUES = 8  # of one state
LONGEST_HELP = 500
SANDBOX_FILE = "code"  # stands for the file of a class that is in a scenario's own code
LARGEST_GENE, NARROWEST_GENE = 100_000, 100 / UNIT
KEYS_OF_A_SPECIES = ("based_on", "count", "label", "python", "role", "species", *TRAITS)
KEYS_OF_AN_OCEAN = ("python",)

Word = Annotated[str, Field(max_length=255)]
Name = Annotated[str, Field(max_length=40, pattern=r"^[^\W\d]\w*$")]
Colour = Annotated[str, Field(pattern="^#[0-9a-f]{6}$")]
Help = Annotated[str, Field(max_length=LONGEST_HELP)]
Number = Annotated[StrictInt | StrictFloat, Field(ge=-MAX_SEED, le=MAX_SEED)]
Words = Annotated[tuple[Word, ...], Field(max_length=64)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class OwnTrait(_Data):
    least: Number
    most: Number
    whole: bool = True
    help: Help = ""

    def parameter(self, key: str) -> Parameter:
        limits = self.least, self.most
        return Parameter(key, key.replace("_", " "), self.help, limits=limits, whole=self.whole)

    def check_as_gene(self) -> None:
        """Refuse limits that a body, which keeps a gene to four decimals, cannot hold."""
        if max(-self.least, self.most) > LARGEST_GENE:
            raise InputError(f"a Gene stays between -{LARGEST_GENE:,} and {LARGEST_GENE:,}")
        if self.most - self.least < NARROWEST_GENE:
            raise InputError(f"a Gene has four decimals, so it must span {NARROWEST_GENE} or more")


class OwnState(_Data):
    name: Name
    values: tuple[Name, ...] = Field(min_length=1, max_length=MAX_VALUES)
    colours: tuple[Colour, ...]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not len(self.values) == len({*self.values}) == len(self.colours):
            raise InputError(f"the state {self.name} needs one colour for each of its values")
        return self


class OwnField(_Data):
    name: Name
    default: Number
    least: Number
    most: Number
    help: Help = ""

    @property
    def parameter(self) -> Parameter:
        limits = self.least, self.most
        return Parameter(self.name, self.name, self.help, limits=limits, whole=False)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.least <= self.default <= self.most and self.least < self.most):
            raise InputError(f"the field {self.name} needs a default between two limits")
        return self


class OwnMeasure(_Data):
    name: Name
    help: Help = ""


class DeclaredClass(_Data):
    """What a species' class and an ocean's class have in common."""

    file: Word
    name: Word
    hash: Word  # of the file's text
    traits: dict[Word, OwnTrait] = Field({}, max_length=MAX_OWN_TRAITS + MAX_OWN_GENES)
    defaults: dict[Word, Number | Word | Words] = Field({}, max_length=64)
    causes: tuple[Name, ...] = Field((), max_length=MAX_OWN_CAUSES)  # that its file spells out

    @property
    def is_sandboxed(self) -> bool:
        return self.file == SANDBOX_FILE

    @property
    def key(self) -> str:
        """Return the name by which keys and scenario files know it, as big_fish for BigFish."""
        raise NotImplementedError

    @property
    def parameters(self) -> dict[str, Parameter]:
        """Return the parameter of each of the class's traits."""
        return {key: trait.parameter(key) for key, trait in self.traits.items()}

    @property
    def table(self) -> dict[str, Any]:
        """Return the class's default traits, as a scenario's table."""
        return {key: self.parameters[key].check(value) for key, value in self.defaults.items()}

    def changes_since(
        self, before: Mapping[str, Any], present: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Return the traits that go back to this class's defaults when it replaces an older one.

        A trait does so if its default differs from the one `before`, or if its `present` value is
        no longer allowed.
        """
        now = self.table
        outdated = (key for key in self.parameters if not self._allows(key, present.get(key)))
        edited = (key for key in self.parameters if now[key] != before.get(key))
        return {key: now[key] for key in (*outdated, *edited)}

    def _allows(self, key: str, value: object) -> bool:
        try:
            self.parameters[key].check(value)
        except InputError:
            return False
        return True

    def _check_traits(self, taken: Collection[str]) -> None:
        for key in self.traits:
            check_trait_name(key, taken)
        if missing := self.traits.keys() - self.defaults.keys():
            raise InputError(f"python.defaults: {min(missing)} is missing")
        if stray := self.defaults.keys() - self.parameters.keys():
            raise InputError(f"{self.name} has no trait {shown(min(stray))}")


class PythonClass(DeclaredClass):
    """The class of a species."""

    based_on: Word  # the stock species that it descends from
    kinds: Words = ()  # the species of its ancestors below that one, with its own first
    genes: tuple[Word, ...] = Field((), max_length=MAX_OWN_GENES)  # among its traits
    states: tuple[OwnState, ...] = Field((), max_length=MAX_STATES)

    @property
    def key(self) -> str:
        return species_name(self.kinds[0] if self.kinds else self.name)

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {key: TRAITS[key] for key in STOCK[self.based_on].traits} | super().parameters

    @property
    def table(self) -> dict[str, Any]:
        return {"based_on": self.based_on, **STOCK[self.based_on].traits, **super().table}

    @property
    def layout(self) -> BodyLayout:
        genes = {gene: (self.traits[gene].least, self.traits[gene].most) for gene in self.genes}
        return BodyLayout(genes, {state.name: state.values for state in self.states})

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.based_on not in STOCK:
            raise InputError(f"python.based_on: {shown(self.based_on)} is no stock species")
        self._check_traits(KEYS_OF_A_SPECIES)
        check_distinct([*GENES, *self.genes, *(state.name for state in self.states)])
        for gene in self.genes:
            if gene not in self.traits or not STOCK[self.based_on].is_creature:
                raise InputError(f"python.genes: {shown(gene)} is no trait of a creature")
            self.traits[gene].check_as_gene()
        return self


class OceanClass(DeclaredClass):
    """A subclass of Ocean."""

    fields: tuple[OwnField, ...] = Field((), max_length=MAX_FIELDS)
    measures: tuple[OwnMeasure, ...] = Field((), max_length=MAX_MEASURES)

    @property
    def key(self) -> str:
        return key_of_class(self.name)

    @model_validator(mode="after")
    def _check(self) -> Self:
        species_name(self.key)
        self._check_traits(KEYS_OF_AN_OCEAN)
        check_distinct([it.name for it in self.fields] + [it.name for it in self.measures])
        return self


def check_trait_name(key: str, taken: Collection[str]) -> None:
    if key in taken or not key.isidentifier() or standard_key(key) != key:
        raise InputError(f"{shown(key)} cannot name a Trait; choose another name")


def check_distinct(names: Sequence[str]) -> None:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"python: {shown(repeated[0])} is declared twice")


def hash_of(source: str) -> str:
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]
