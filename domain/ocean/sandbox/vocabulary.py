"""The names that code in the sandbox can use, and the constants that the library is given."""

from domain.ocean.model import arrays, kernel_calls
from domain.ocean.model.generator import SPAN
from domain.ocean.sandbox import layout as at
from domain.ocean.scenario.parameters import MAX_SIDE, MAX_TRAIT

# The library's classes for the values that have no other. Each one's number is its tag.
CLASS_OF_TAG = {
    "_Unset": at.UNSET,
    "_NoneType": at.NONE,
    "bool": at.BOOL,
    "int": at.INT,
    "float": at.FLOAT,
    "str": at.TEXT,
    "Cell": at.CELL,
    "_Random": at.RANDOM,
    "Ocean": at.OCEAN,
    "Object": at.FISH,
    "object": at.INSTANCE,
    "list": at.LIST,
    "tuple": at.TUPLE,
    "dict": at.DICT,
    "range": at.RANGE,
    "_View": at.VIEW,
    "_Function": at.FUNCTION,
    "_Method": at.METHOD,
    "_Generator": at.GENERATOR,
    "_Accessor": at.ACCESSOR,
}
FIRST_FREE_CLASS = at.ACCESSOR + 1

BUILT_INS = """
    abs all any bool dict divmod enumerate filter float format getattr hasattr int isinstance iter
    len list map max min next object pow print property range repr reversed round setattr sorted str
    sum tuple type zip
""".split()  # noqa: SIM905
SPECIES_CLASSES = ["Coral", "Object", "Predator", "Prey", "Stone", "SuperPredator"]
MATH_SERVICES = """
    acos asin atan atan2 comb copysign cosh degrees dist erf expm1 fabs factorial fmod fsum gcd
    hypot isclose isfinite isinf isnan lcm log10 log1p log2 prod radians sinh tan tanh trunc
""".split()  # noqa: SIM905
STATISTICS_SERVICES = ["fmean", "mean", "median", "pstdev", "stdev"]
MODULES = {
    "tidelife": [*SPECIES_CLASSES, "Cell", "Field", "Gene", "Ocean", "State", "Trait", "measure"],
    "math": ["ceil", "cos", "e", "exp", "floor", "inf", "log", "pi", "pow", "sin", "sqrt", "tau"],
    "statistics": STATISTICS_SERVICES,
}
MODULES["math"] += MATH_SERVICES

RULES = "GROW_OLDER IS_SHELTERED FEED MAY_BREED BREED DIE STROKES DODGES BEST_WAYS GRAZE".split()  # noqa: SIM905
_NUMBERS = {
    **{name: getattr(arrays, name) for name in ("AGED", "EATEN", "HUNTER", "SCENERY", "ENERGY")},
    **{name: getattr(arrays, name) for name in ("UNIT", "MOST_ENERGY")},
    **{name: value for name, value in vars(at).items() if name.isupper()},
    **{name: getattr(kernel_calls, name) for name in RULES},
    "MOVE_RULE": kernel_calls.MOVE,
    **{"SPAN": SPAN, "MAX_SIDE": MAX_SIDE, "MAX_TRAIT": MAX_TRAIT},
}
LIBRARY_CONSTANTS = {name: (at.INT, number) for name, number in _NUMBERS.items()}
LIBRARY_CONSTANTS |= {"THE_OCEAN": (at.OCEAN, 0), "THE_RANDOM": (at.RANDOM, 0)}
