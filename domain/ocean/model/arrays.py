"""How an ocean lies in memory. Only the engine and its kernels see this.

Creatures act in list order, so the list is read straight through and the map at random. Hence
the map that every turn reads is one byte a cell (a million cells fit in the L2 cache), and a
border round it saves every test for the edge:

    B B B B B      grid[cell]       WATER, BORDER, or the code of a species
    B . f . B      occupant[cell]   where that object stands in the list; read only by a meal
    B S . # B      objects[slot]    the object itself; a dead one has the species NOBODY
    B B B B B      cell = (y + 1) * stride + (x + 1)

Food, senses and heredity have arrays of their own, which are empty in a plain ocean:

                   bodies[slot]     that object's genes, energy and states, a column each
                   bare_for[cell]   the steps until it has plankton again; 0 if it has some
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any  # one OBJECT or one row of TRAITS, in place

MAX_SPECIES = 16
WATER = NOBODY = 0
CODES = MAX_SPECIES + 1
BORDER = CODES

OBJECT = np.dtype(
    [
        ("id", "<i8"),
        ("cell", "<u4"),
        ("age", "<u2"),
        ("since_breeding", "<u2"),
        ("hunger", "<u2"),
        ("species", "<u2"),
    ]
)

# Energy, genes and chances are whole numbers of ten-thousandths, and so alike on any machine.
UNIT = 10_000
GENES = ("dodge", "sight", "speed")  # the stock traits that can evolve
GENE_LIMITS = ((0, 1), (0, 8), (1, 3))
# The columns of a body. A species' own genes follow these four, and then its states.
DODGE, SIGHT, SPEED, ENERGY = range(4)
STOCK_COLUMNS = 4
MAX_OWN_GENES = 8
GENE_COLUMNS = STOCK_COLUMNS + MAX_OWN_GENES  # no later column holds a gene
MOST_ENERGY = 100_000
PLAIN, FOOD, SENSES = range(3)  # the optional rules that may be on; each takes in the one before
Rules = int | None  # the same in the kernel's loop, which has None for PLAIN

# A set of species, such as a diet, has one bit for each code.
TRAITS = np.dtype(
    [
        ("role", "i4"),
        ("lifespan", "i4"),
        ("breed_every", "i4"),
        ("starve_after", "i4"),
        ("fed_for", "i4"),
        ("eats", "i4"),
        ("sheltered_by", "i4"),
        ("scripted", "i4"),
        ("eaten_by", "i4"),
        ("gain", "i4"),
        ("breed_above", "i4"),
        ("attention", "i4"),
        ("evolves", "i4"),  # a bit for each column of a body
        ("mutation", "i4"),
        ("costs", "i4", len(GENES)),
        ("genes", "i4", GENE_COLUMNS),  # of the first generation
        ("least", "i4", GENE_COLUMNS),
        ("most", "i4", GENE_COLUMNS),
        ("unused", "i4", 11),  # a row of 256 bytes is found with a shift
    ]
)
SCENERY, GRAZER, HUNTER = range(3)

# The columns of the tally. All but the first start again from zero with every step.
POPULATION, BORN, EATEN, STARVED, AGED = range(5)
STOCK_TALLIES = 5  # a model's own causes of death follow
MAX_OWN_CAUSES = 12
TALLIES = STOCK_TALLIES + MAX_OWN_CAUSES
# A step's row also has each gene's mean, and as the water's population the cells with plankton.
ROW_LENGTH = TALLIES + GENE_COLUMNS

LENGTH, NEXT_ID = range(2)

# The neighbours in reading order. A set of directions has one bit for each.
DX = (-1, 0, 1, -1, 1, -1, 0, 1)
DY = (-1, -1, -1, 0, 0, 1, 1, 1)
DIRECTIONS = {8: 0b11111111, 4: 0b01011010}


class OceanArrays(NamedTuple):
    width: int
    height: int
    stride: int
    wraps: bool
    directions: int
    grid: Array
    occupant: Array
    objects: Array
    traits: Array
    tally: Array
    counters: Array
    generator: Array
    rules: int
    regrow_after: int
    bodies: Array
    bare_for: Array
    gene_sums: Array  # scratch space

    @property
    def is_plain(self) -> bool:
        return self.rules == PLAIN

    def as_map(self, by_cell: Array) -> Array:
        """Return a view of an array such as `grid`, without its border, indexed [y, x]."""
        return by_cell.reshape(-1, self.stride)[1:-1, 1:-1]


def empty_arrays(width: int, height: int, seed: int) -> OceanArrays:
    grid = np.full((height + 2, width + 2), BORDER, np.uint8)
    grid[1:-1, 1:-1] = WATER
    return OceanArrays(
        width=width,
        height=height,
        stride=width + 2,
        wraps=False,
        directions=DIRECTIONS[8],
        grid=grid.ravel(),
        occupant=np.zeros(grid.size, np.uint32),
        objects=np.zeros(0, OBJECT),
        traits=np.zeros(CODES, TRAITS),
        tally=np.zeros((CODES, TALLIES), np.int32),
        counters=np.zeros(2, np.int64),
        generator=np.array([seed], np.uint64),
        rules=PLAIN,
        regrow_after=0,
        bodies=np.zeros((0, STOCK_COLUMNS), np.int32),
        bare_for=np.zeros(0, np.uint16),
        gene_sums=np.zeros(CODES, np.int64),
    )
