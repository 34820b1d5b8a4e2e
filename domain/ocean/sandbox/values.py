"""The machine's instructions on numbers, lists and attributes.

Each gives OK, or a reason to stop before it has changed anything. It takes only the cases in which
it is sure to agree with CPython, and leaves any other to the library as a HARD_CASE.
"""

import math

import numpy as np

from domain.compiled import called, inlined
from domain.ocean.model.arrays import CODES
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.layout import BOOL, FISH, FLOAT, HARD_CASE, INT, OK, UNSET, Machine

EXACT = 2**53  # a float holds every whole number up to this
SAFE_FACTOR = 2**31
LONGEST_STEP = 2**62  # two whole numbers below this can be added
TRUE_UNLESS_0 = sum(1 << kind for kind in (UNSET, at.NONE, BOOL, INT, at.TEXT))  # sets of tags
HAVE_RECORDS = 1 << at.OCEAN | 1 << at.DEAD_FISH | 1 << at.INSTANCE


@inlined
def tag(m: Machine, address: int) -> int:
    return int(np.int64(m.tags[np.uintp(address & (len(m.tags) - 1))]))


@inlined
def value(m: Machine, address: int) -> int:
    return int(m.values[np.uintp(address & (len(m.tags) - 1))])


@inlined
def put(m: Machine, address: int, its_tag: int, its_value: int) -> int:
    place = np.uintp(address & (len(m.tags) - 1))
    m.tags[place], m.values[place] = its_tag, its_value
    return OK


@inlined
def copy(m: Machine, target: int, source: int) -> int:
    return put(m, target, tag(m, source), value(m, source))


@inlined
def is_true(m: Machine, address: int) -> bool:
    kind, bits = tag(m, address), value(m, address)
    if (1 << (kind & 63)) & TRUE_UNLESS_0:  # comparisons would become a slower table of jumps
        return bits != 0
    if at.LIST <= kind <= at.DICT:
        return value(m, bits + at.LIST_LENGTH) != 0
    if kind == FLOAT:
        return bits << 1 != 0
    if kind == at.VIEW:
        return value(m, value(m, bits + 1) + at.LIST_LENGTH) != 0
    return kind != at.RANGE or value(m, bits + at.RANGE_LENGTH) != 0


# ----- Numbers -----


@inlined
def is_whole(m: Machine, address: int) -> bool:
    return BOOL <= tag(m, address) <= INT


@inlined
def is_real(m: Machine, address: int) -> bool:
    """Tell whether a value is a float, or a whole number that a float holds exactly."""
    is_exact = is_whole(m, address) and -EXACT <= value(m, address) <= EXACT
    return tag(m, address) == FLOAT or is_exact


@inlined
def real(m: Machine, address: int) -> float:
    bits = value(m, address)
    return float(np.int64(bits).view(np.float64)) if tag(m, address) == FLOAT else float(bits)


@inlined
def put_real(m: Machine, address: int, number: float) -> int:
    if not math.isfinite(number):
        return HARD_CASE
    return put(m, address, FLOAT, int(np.float64(number).view(np.int64)))


@inlined
def calculate(m: Machine, operation: int, a: int, b: int, c: int) -> int:
    if is_whole(m, b) and is_whole(m, c) and operation != at.DIVIDE:
        return _calculate_whole(m, operation, a, value(m, b), value(m, c))
    if not (is_real(m, b) and is_real(m, c)):
        return HARD_CASE
    x, y = real(m, b), real(m, c)
    if operation == at.ADD:
        return put_real(m, a, x + y)
    if operation == at.SUBTRACT:
        return put_real(m, a, x - y)
    if operation == at.MULTIPLY:
        return put_real(m, a, x * y)
    return put_real(m, a, x / y) if operation == at.DIVIDE else HARD_CASE


@inlined
def _calculate_whole(m: Machine, operation: int, a: int, x: int, y: int) -> int:
    most = SAFE_FACTOR if operation == at.MULTIPLY else LONGEST_STEP
    if not (-most < x < most and -most < y < most):
        return HARD_CASE
    if operation == at.ADD:
        return put(m, a, INT, x + y)
    if operation == at.SUBTRACT:
        return put(m, a, INT, x - y)
    if operation == at.MULTIPLY:
        return put(m, a, INT, x * y)
    if y == 0:
        return HARD_CASE
    return put(m, a, INT, x // y if operation == at.FLOOR_DIVIDE else x % y)


@inlined
def compare(m: Machine, operation: int, a: int, b: int, c: int) -> int:
    if is_whole(m, b) and is_whole(m, c):
        is_less, is_equal = value(m, b) < value(m, c), value(m, b) == value(m, c)
    elif is_real(m, b) and is_real(m, c):
        is_less, is_equal = real(m, b) < real(m, c), real(m, b) == real(m, c)
    elif operation == at.EQUAL and (_is_only_itself(m, b) or _is_only_itself(m, c)):
        is_less, is_equal = False, is_same(m, b, c)
    else:
        return HARD_CASE
    holds = (is_less & (operation != at.EQUAL)) | (is_equal & (operation != at.LESS))
    return put(m, a, BOOL, holds)


@inlined
def _is_only_itself(m: Machine, address: int) -> bool:
    """Tell whether a value equals nothing but itself. Each text has one number."""
    return tag(m, address) == at.NONE or at.TEXT <= tag(m, address) <= at.INSTANCE


@inlined
def is_same(m: Machine, b: int, c: int) -> bool:
    return (tag(m, b) == tag(m, c)) & (value(m, b) == value(m, c))


@inlined
def identical(m: Machine, a: int, b: int, c: int) -> int:
    kind = tag(m, b)
    if kind == tag(m, c) and (INT <= kind <= at.TEXT or kind == at.TUPLE):
        return at.UNCERTAIN_IDENTITY  # CPython itself does not promise an answer
    return put(m, a, BOOL, is_same(m, b, c))


@called
def math_function(m: Machine, a: int, which: int, c: int, d: int) -> int:
    if not (is_real(m, c) and is_real(m, d)):
        return HARD_CASE
    x, y = real(m, c), real(m, d)
    if not (math.isfinite(x) and math.isfinite(y)):
        return HARD_CASE
    if which == at.FLOOR:
        return put(m, a, INT, math.floor(x)) if abs(x) < EXACT else HARD_CASE
    if which == at.SQRT:
        return put_real(m, a, math.sqrt(x))
    if which == at.SIN:
        return put_real(m, a, math.sin(x))
    if which == at.COS:
        return put_real(m, a, math.cos(x))
    if which == at.EXP:
        return put_real(m, a, math.exp(x))
    return put_real(m, a, math.log(x) if which == at.LOG else math.pow(x, y))


# ----- Blocks and lists -----


@inlined
def has_room(m: Machine, size: int) -> bool:
    return bool(0 <= size <= len(m.tags) - m.state[at.FREE])


@inlined
def new_block(m: Machine, size: int) -> int:
    """Take a block from the heap, which must have room. Its values are all unset."""
    block = int(m.state[at.FREE])
    m.state[at.FREE] = block + size
    put(m, block, at.HEADER, size)
    return block


@inlined
def new_list(m: Machine, length: int, room: int) -> int:
    """Make a list. Its items follow it, from LIST_SIZE + 1 on."""
    block = new_block(m, at.LIST_SIZE)
    put(m, block + at.LIST_LENGTH, INT, length)
    put(m, block + at.LIST_ITEMS, at.ITEMS, new_block(m, room + 1))
    return block


@inlined
def copy_run(m: Machine, target: int, source: int, count: int) -> None:
    m.state[at.SPARE_FUEL] -= max(count, 0)
    for nth in range(count):
        copy(m, target + nth, source + nth)


@inlined
def make_block(m: Machine, a: int, first: int, count: int, kind: int) -> int:
    if not (count >= 0 and has_room(m, count + 1)):
        return at.NEEDS_MEMORY
    block = new_block(m, count + 1)
    copy_run(m, block + 1, first, count)
    return put(m, a, kind, block)


@inlined
def make_list(m: Machine, a: int, first: int, count: int, kind: int) -> int:
    room = count if count else 8
    if not (count >= 0 and has_room(m, at.LIST_SIZE + 1 + room)):
        return at.NEEDS_MEMORY
    block = new_list(m, count, room)
    copy_run(m, block + at.LIST_SIZE + 1, first, count)
    return put(m, a, kind, block)


@inlined
def is_sequence(m: Machine, address: int) -> bool:
    return at.LIST <= tag(m, address) <= at.TUPLE


@inlined
def length_of(m: Machine, address: int) -> int:
    return value(m, value(m, address) + at.LIST_LENGTH)


@inlined
def item_address(m: Machine, sequence: int, nth: int) -> int:
    return value(m, value(m, sequence) + at.LIST_ITEMS) + 1 + nth


@inlined
def may_change(m: Machine, address: int) -> bool:
    return bool(value(m, address) >= m.state[at.CHANGEABLE])


@inlined
def find_item(m: Machine, b: int, c: int) -> int:
    """Return the address of b[c], or 0 unless b is a list or a tuple that has such an item."""
    if not (is_sequence(m, b) and is_whole(m, c)):
        return 0
    length, nth = length_of(m, b), value(m, c)
    return item_address(m, b, nth + length if nth < 0 else nth) if -length <= nth < length else 0


@inlined
def append(m: Machine, b: int, c: int) -> int:
    if not may_change(m, b):
        return at.IS_FIXED
    block, length = value(m, b), length_of(m, b)
    items = value(m, block + at.LIST_ITEMS)
    if length + 1 >= value(m, items):
        if not (0 <= length < len(m.tags) and has_room(m, 2 * length + 5)):
            return at.NEEDS_MEMORY
        longer = new_block(m, 2 * length + 5)
        copy_run(m, longer + 1, items + 1, length)
        put(m, block + at.LIST_ITEMS, at.ITEMS, longer)
    copy(m, item_address(m, b, length), c)
    return put(m, block + at.LIST_LENGTH, INT, length + 1)


# ----- Classes and attributes -----


@inlined
def is_known(m: Machine, address: int) -> bool:
    """Tell whether a value is a fish that has a slot. It may have died in this step."""
    has_slot = np.uintp(value(m, address)) < np.uintp(m.state[at.KNOWN])
    return bool((tag(m, address) == FISH) & has_slot)


@inlined
def species_of(m: Machine, address: int) -> int:
    """Return the code of a fish's species, and 0 for anything else."""
    if is_known(m, address):
        return int(m.known[np.uintp(value(m, address)), at.SPECIES])
    is_dead = tag(m, address) == at.DEAD_FISH
    return value(m, value(m, address) + at.RECORD_KIND) % CODES if is_dead else 0


@inlined
def class_of(m: Machine, address: int) -> int:
    kind = tag(m, address)
    if (1 << (kind & 63)) & HAVE_RECORDS:
        if kind == at.INSTANCE:
            return value(m, value(m, address) + at.RECORD_KIND)
        return value(m, at.CLASS_OF_SPECIES + species_of(m, address))
    is_fish = is_known(m, address)  # with no branch, since none can foresee what a cell holds
    species = m.known[np.uintp(value(m, address) * is_fish), at.SPECIES]
    return kind + is_fish * (value(m, at.CLASS_OF_SPECIES + species) - kind)


@inlined
def is_instance(m: Machine, address: int, cls: int) -> bool:
    return bool(value(m, at.ANCESTORS + class_of(m, address)) >> (cls & 63) & 1)


@inlined
def name_in(m: Machine, address: int) -> int:
    return value(m, address) if value(m, address) < at.MAX_NAMES else 0


@inlined
def member_of(m: Machine, b: int, name: int) -> int:
    """Return the address of a member of b's class, or of b itself if it is a class."""
    cls = value(m, b) if tag(m, b) == at.CLASS else class_of(m, b)
    return at.MEMBERS + cls * at.MAX_NAMES + name


@inlined
def setting_of(m: Machine, b: int, name: int) -> int:
    return at.SETTINGS + species_of(m, b) * at.MAX_NAMES + name


@inlined
def record_of(m: Machine, b: int) -> int:
    """Return the block with b's attributes, or 0 if it has none."""
    if is_known(m, b):
        return int(m.known[np.uintp(value(m, b)), at.ATTRIBUTES])
    if tag(m, b) == at.OCEAN:
        return int(m.state[at.OCEAN_RECORD])
    return value(m, b) if at.DEAD_FISH <= tag(m, b) <= at.INSTANCE else 0


@inlined
def own_attribute(m: Machine, b: int, name: int) -> int:
    """Return the address of b's own attribute, or 0 if that is not set."""
    column = value(m, at.COLUMNS + name)
    record = record_of(m, b) if column else 0
    return record + column if record and tag(m, record + column) != UNSET else 0


@inlined
def get(m: Machine, a: int, b: int, name: int, is_for_a_call: bool) -> int:
    """Put b's attribute in a. For a call, a method stays unbound and a + 1 takes its self."""
    member, own = member_of(m, b, name), own_attribute(m, b, name)
    kind, is_of_a_class = tag(m, member), tag(m, b) == at.CLASS
    if is_of_a_class and at.LIST <= value(m, b) <= at.DICT:  # its methods trust their self
        return HARD_CASE
    is_method = kind == at.FUNCTION and not own and not is_of_a_class
    if is_method and not is_for_a_call:
        return _bind(m, a, member, b)
    if is_for_a_call:
        put(m, a + 1, tag(m, b) if is_method else UNSET, value(m, b))
    if kind == at.ACCESSOR:
        is_setting = tag(m, value(m, member) + 1) == at.NONE and not is_of_a_class
        return copy(m, a, setting_of(m, b, name)) if is_setting else HARD_CASE
    return copy(m, a, own if own else member) if own or kind != UNSET else HARD_CASE


@inlined
def _bind(m: Machine, a: int, function: int, owner: int) -> int:
    if not has_room(m, 3):
        return at.NEEDS_MEMORY
    block = new_block(m, 3)
    copy(m, block + 1, function)
    copy(m, block + 2, owner)
    return put(m, a, at.METHOD, block)


@inlined
def get_super(m: Machine, a: int, b: int, name: int, cls: int) -> int:
    member = at.MEMBERS + value(m, at.BASES + cls) * at.MAX_NAMES + name
    if tag(m, member) != at.FUNCTION or not is_instance(m, b, cls):
        return at.NO_SUPER
    copy(m, a + 1, b)
    return copy(m, a, member)


@inlined
def set_own(m: Machine, b: int, name: int, d: int) -> int:
    column, record = value(m, at.COLUMNS + name), record_of(m, b)
    if not (column and (record or is_known(m, b) or tag(m, b) == at.OCEAN)):
        return HARD_CASE
    if record < m.state[at.CHANGEABLE] and (record or m.state[at.IS_MEASURING]):
        return at.IS_FIXED
    if not record:
        if not has_room(m, m.state[at.RECORD_SIZE]):
            return at.NEEDS_MEMORY
        record = new_block(m, m.state[at.RECORD_SIZE])
        if is_known(m, b):
            m.known[value(m, b), at.ATTRIBUTES] = record
        else:
            m.state[at.OCEAN_RECORD] = record
    return copy(m, record + column, d)
