"""The numbers that a run has at each step. Charts, CSV files and sweeps all go by these columns."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self, get_args

Kind = Literal[  # in the order of a table
    "population",
    "born",
    "eaten",
    "starved",
    "aged",
    "plankton",  # the cells that have some
    "mean",  # of a stock trait that evolves
    "state",  # the members that have one value of a state
    "gene",  # the mean of a species' own gene
    "cause",  # the deaths of one of a model's own causes
    "measure",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
STOCK_CAUSES: dict[Kind, str] = {"eaten": "eaten", "starved": "hunger", "aged": "age"}  # in History
TALLY_KINDS: tuple[Kind, ...] = ("population", "born", *STOCK_CAUSES)
OWN_KINDS = ("state", "gene", "cause", "measure")  # those that a model declares


class Column(NamedTuple):
    kind: Kind
    species: str = ""
    name: str = ""  # of a gene, a state, a cause or a measure
    value: str = ""  # of a state

    @property
    def heading(self) -> str:
        match self.kind:
            case "population":
                return self.species
            case "plankton":
                return "plankton"
            case "mean" | "gene":
                return f"{self.species}_{self.name}_mean"
            case "state":
                return f"{self.species}_{self.name}_{self.value}"
            case "measure":
                return self.name
        return f"{self.species}.{self.name or self.kind}"

    @property
    def is_count(self) -> bool:
        """Tell whether it is a whole number that is 0, not missing, where it was not recorded."""
        return self.kind not in ("mean", "gene", "measure")

    @property
    def if_unrecorded(self) -> int | None:
        return 0 if self.is_count else None


PLANKTON = Column("plankton")


class Columns:
    """Some columns, each once, in the order of a table."""

    def __init__(self, columns: Iterable[Column] = ()) -> None:
        self._columns = sorted(dict.fromkeys(columns), key=lambda it: KINDS.index(it.kind))

    def __iter__(self) -> Iterator[Column]:
        return iter(self._columns)

    def __or__(self, other: Iterable[Column]) -> Self:
        return type(self)([*self, *other])

    def of_kind(self, *kinds: str) -> list[Column]:
        return [column for column in self if column.kind in kinds]

    @property
    def creatures(self) -> list[str]:
        return [column.species for column in self.of_kind("population")]

    def heading(self, column: Column) -> str:
        """Return a column's heading. The plankton's differs from a species' of that name."""
        is_taken = column == PLANKTON and "plankton" in self.creatures
        return "plankton (layer)" if is_taken else column.heading

    @property
    def header(self) -> list[str]:
        return ["step", *map(self.heading, self)]


def tallies_of(creatures: Iterable[str]) -> list[Column]:
    """List the columns that every creature has."""
    return [Column(kind, name) for name in creatures for kind in TALLY_KINDS]
