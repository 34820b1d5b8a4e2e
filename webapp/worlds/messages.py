"""The shapes of what a page may send."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, Json, field_validator, model_validator
from pydantic.functional_validators import AfterValidator

from domain.game_of_life.geometry import Rect
from webapp.clips.clip import times_between
from webapp.clips.files import MOST_FPS, USUAL_FPS
from webapp.storage import LONGEST_NAME

MOST_BITS = 1001
MOST_PIXELS = 2_600_000


def _not_too_long(number: int) -> int:
    if number.bit_length() > MOST_BITS:
        raise ValueError(f"That number is too large: they end at 2^{MOST_BITS - 1}.")
    return number


# JavaScript's numbers stop being exact at 2^53, so a page sends these as strings of digits.
Whole = Annotated[int, AfterValidator(_not_too_long)]
Count = Annotated[int, Field(ge=0), AfterValidator(_not_too_long)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class View(Message):
    """The pixels that a viewer sees. Each is a square of cells, 2**shrink on a side."""

    x: Whole
    y: Whole
    width: int = Field(ge=1, le=8192)
    height: int = Field(ge=1, le=8192)
    shrink: int = Field(0, ge=0, le=1000)

    @model_validator(mode="after")
    def _fits_a_frame(self) -> Self:
        if self.width * self.height > MOST_PIXELS:
            raise ValueError(f"A view holds at most {MOST_PIXELS:,} pixels.")
        return self


class Area(Message):
    x: Whole
    y: Whole
    width: Annotated[Count, Field(ge=1)]
    height: Annotated[Count, Field(ge=1)]

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class ClipRequest(Message):
    first: Count
    last: Count
    every: Annotated[Count, Field(ge=1)] = 1
    fps: int = Field(USUAL_FPS, ge=1, le=MOST_FPS)
    view: Json[Area] | None = None
    chart: bool = False
    loop: bool = False
    ages: bool = False  # Life's cells are coloured by age

    @property
    def window(self) -> Rect | None:
        return self.view.rect if self.view else None

    @property
    def times(self) -> range:
        return times_between(self.first, self.last, self.every)


class Join(Message):
    id: str = Field(pattern="^[0-9a-f]{1,64}$")
    watch: bool = False
    throwaway: bool = False  # a copy of its own, for as long as the socket lasts


class Named(Message):
    name: str = Field(max_length=LONGEST_NAME)

    @field_validator("name", mode="before")
    @classmethod
    def _on_one_line(cls, name: object) -> object:
        if isinstance(name, str) and not (name := " ".join(name.split())):
            raise ValueError("A name cannot be blank.")
        return name
