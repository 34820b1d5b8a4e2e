"""What a scenario notes of a species written in Python. It is data, and names no path.

That is enough to check its settings and to draw its sliders. Only a step needs the class itself.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt, model_validator

from domain.errors import InputError
from domain.ocean.refusals import shown
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.parameters import MAX_SEED, Parameter
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import TRAITS

MAX_OWN_TRAITS = 16
RESERVED_KEYS = ("based_on", "count", "label", "python", "role", "species")

Word = Annotated[str, Field(max_length=255)]
Number = Annotated[StrictInt | StrictFloat, Field(ge=-MAX_SEED, le=MAX_SEED)]
Words = Annotated[tuple[Word, ...], Field(max_length=64)]


class OwnTrait(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    least: Number
    most: Number
    whole: bool = True
    help: str = Field("", max_length=500)

    def parameter(self, key: str) -> Parameter:
        limits = self.least, self.most
        return Parameter(key, key.replace("_", " "), self.help, limits=limits, whole=self.whole)


class PythonClass(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    file: Word
    name: Word
    hash: Word  # of the file's text
    based_on: Word  # the stock species that it descends from
    kinds: Words = ()  # the species of its ancestors below that one
    traits: dict[Word, OwnTrait] = Field({}, max_length=MAX_OWN_TRAITS)
    defaults: dict[Word, Number | Word | Words] = Field({}, max_length=64)

    @property
    def parameters(self) -> dict[str, Parameter]:
        """Return the parameter of each of the class's traits."""
        stock = {key: TRAITS[key] for key in STOCK[self.based_on].traits}
        return stock | {key: trait.parameter(key) for key, trait in self.traits.items()}

    @property
    def table(self) -> dict[str, Any]:
        """Return the class's default traits, as a species' table."""
        defaults = {key: self.parameters[key].check(value) for key, value in self.defaults.items()}
        return {"based_on": self.based_on, **STOCK[self.based_on].traits, **defaults}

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

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.based_on not in STOCK:
            raise InputError(f"python.based_on: {shown(self.based_on)} is no stock species")
        for key in self.traits:
            is_taken = key in RESERVED_KEYS or key in TRAITS
            if is_taken or not key.isidentifier() or standard_key(key) != key:
                raise InputError(f"{shown(key)} cannot name a Trait; choose another name")
        if missing := self.traits.keys() - self.defaults.keys():
            raise InputError(f"python.defaults: {min(missing)} is missing")
        if stray := self.defaults.keys() - self.parameters.keys():
            raise InputError(f"a kind of {self.based_on} has no trait {shown(min(stray))}")
        return self


Classes = Mapping[str, PythonClass]  # by the names of their species
