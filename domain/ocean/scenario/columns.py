"""The columns that a scenario's runs will have, and the check that no two get the same heading."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from domain.errors import InputError
from domain.ocean.analysis.columns import Column
from domain.ocean.model.arrays import GENES
from domain.ocean.scenario.python_class import DeclaredClass, OceanClass, PythonClass
from domain.ocean.scenario.stock import STOCK

OTHER_HEADINGS = ("step", "seed", "plankton")


class NameClash(InputError):
    """Two columns would have the same heading. `member` is the attribute of `python` to rename."""

    def __init__(self, message: str, python: DeclaredClass, member: str) -> None:
        super().__init__(message, python, member)
        self.message, self.python, self.member = message, python, member

    def __str__(self) -> str:
        return self.message


def declared_columns(
    classes: Mapping[str, PythonClass], ocean: OceanClass | None
) -> Iterator[tuple[Column, DeclaredClass]]:
    """Yield the columns of states, genes and measures, each with the class that declares it."""
    for name, python in classes.items():
        yield from ((column, python) for column in _columns_of(name, python))
    if ocean:
        yield from ((Column("measure", name=each.name), ocean) for each in ocean.measures)


def _columns_of(name: str, python: PythonClass) -> Iterator[Column]:
    for state in python.states:
        yield from (Column("state", name, state.name, value) for value in state.values)
    yield from (Column("gene", name, gene) for gene in python.genes)


def check_names(
    species: Collection[str], classes: Mapping[str, PythonClass], ocean: OceanClass | None
) -> None:
    """Refuse names that would give two keys, or two columns of a run or a sweep, one spelling."""
    if ocean and ocean.key in (*species, *STOCK, "plankton", "species"):
        raise NameClash(f"the ocean {ocean.name} has a name that is taken by a species", ocean, "")
    if not (declared := [*declared_columns(classes, ocean)]):
        return
    stock_means = [Column("mean", name, gene) for name in species for gene in GENES]
    taken = {*OTHER_HEADINGS, *species, *STOCK, *_spellings(stock_means)}
    for column, python in declared:
        if clashes := taken & (own := {*_spellings([column])}):
            member = f"{python.name}.{column.name}"
            message = f"{member} and another column would both be called {min(clashes)}"
            raise NameClash(message, python, column.name)
        taken |= own


def _spellings(columns: Iterable[Column]) -> Iterator[str]:
    """Yield each heading, and a mean's also without its end, which a sweep would add to another."""
    for column in columns:
        yield column.heading
        if column.kind in ("mean", "gene"):
            yield column.heading.removesuffix("_mean")
