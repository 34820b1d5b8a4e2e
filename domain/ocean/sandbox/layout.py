"""The machine's values, memory and instructions, as the compiler and the kernel both know them.

A value is a tag and 64 bits. Memory is one array of values, whose length is a power of two:

    | members | settings | small tables | constants, globals | stack | fixed blocks | heap ... |

Every address is masked to that length before it is used, so no instruction can reach outside.
A block is a HEADER with its size, and then values. Those that the module's own statements made are
fixed: they neither move nor change. The others are kept by `collector.py`.
"""

from typing import NamedTuple

from domain.ocean.model.arrays import CODES, Array

# ----- Tags. Each is also the number of its values' class, unless they have classes of their own.

UNSET, NONE, BOOL, INT, FLOAT, TEXT, CELL, RANDOM, CLASS, OCEAN, FISH = range(11)
# These point at blocks:
DEAD_FISH, INSTANCE, RECORD = range(11, 14)  # id, species or class, then attributes by column
LIST, TUPLE, DICT = range(14, 17)  # length, ITEMS. A dict's keys and values alternate
ITEMS, BOX = range(17, 19)  # the items of a list; a variable that an inner function shares
RANGE = 19  # start, step, length, stop
VIEW = 20  # a dict, and which of its keys, values and items
FUNCTION = 21  # the address of its Signature, what it captured, then its defaults
METHOD = 22  # function, self
GENERATOR = 23  # where it goes on, then its registers
ACCESSOR = 24  # getter or None for a setting, setter, the number of its declaration
HEADER, MOVED = range(25, 27)
FIRST_POINTER, LAST_POINTER = DEAD_FISH, ACCESSOR

RECORD_ID, RECORD_KIND, FIRST_ATTRIBUTE = range(1, 4)
LIST_LENGTH, LIST_ITEMS, LIST_SIZE = 1, 2, 3
RANGE_START, RANGE_STEP, RANGE_LENGTH = range(1, 4)
ENDED, RUNNING = 0, -1  # in place of where a generator goes on

# A Signature is these constants, and then the names of the parameters.
ENTRY, PLAIN_COUNT, POSITIONAL, NAMED, HAS_REST, HAS_KEYWORDS, CAPTURED, NAMES = range(8)

# ----- Addresses -----

MAX_NAMES = 512  # the texts with lower numbers can name attributes. Text 0 is the empty one
MAX_CLASSES = 63
MAX_REGISTERS, MAX_DEPTH = 200, 150  # of one function; of calls within calls

MEMBERS = 0  # [class, name]
SETTINGS = MEMBERS + 64 * MAX_NAMES  # [species, name]; species 0 is the ocean
COLUMNS = SETTINGS + CODES * MAX_NAMES  # [name]: where a record has that attribute, or 0
ANCESTORS = COLUMNS + MAX_NAMES  # [class]: a bit for each class that it is a kind of
BASES = ANCESTORS + 64  # [class]
HOLDERS = BASES + 64  # [class]: a bit for each species that is of it. Bit 0, water, is None
CLASS_OF_SPECIES = HOLDERS + 64  # [species]
FALLBACKS = CLASS_OF_SPECIES + 32  # [operation]: the library's function for the hard cases
DISCARD = FALLBACKS + 64  # takes the results that nobody wants
CONSTANTS = DISCARD + 1
STACK = CONSTANTS + 8192
HEAP = STACK + 8192
SMALLEST_MEMORY, LARGEST_MEMORY = 2**17, 2**20

INIT_NAME, NEW_NAME = 1, 2  # the numbers of the texts "__init__" and the library's "_new"

# ----- Instructions: an operation, the operands a, b, c and d, two numbers, and the frame's top.
# An operand is a register, counted from the frame's base, or ABSOLUTE plus an address.

INSTRUCTION_SIZE = 8
ABSOLUTE = -(2**30)

(
    MOVE,  # a = b
    CHECK,  # a must be set; b is its name
    CLEAR,  # unset `first` registers from a on
    JUMP,  # to `first`
    JUMP_IF,  # if a is true
    JUMP_UNLESS,
    JUMP_IF_INSTANCE,  # if isinstance(b, c) is `second`
    JUMP_IF_NONE,  # if (a is None) is `second`
    ITERATE,  # a = what NEXT can go through, for b; a + 1 = 0
    NEXT,  # a = the next item of b, and jump to `first`; or else go on
    CALL,  # a = b(...), with `first` arguments from c + 1 on. The last `second` are named from d on
    CALL_METHOD,  # the same, with c as self if it is set
    RETURN,  # a
    START_GENERATOR,  # return a generator of this frame's `first` registers
    YIELD,  # a
    END_GENERATOR,
    ASK,  # a = the service b, for the tuple c
    ADD,  # a = b + c, and so on
    ADD_TO,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    FLOOR_DIVIDE,
    MODULO,
    LESS,
    LESS_EQUAL,
    EQUAL,
    IS,
    NOT,
    IS_INSTANCE,
    CLASS_OF,
    MATH,  # a = function number b, of c and d
    RETAG,  # a = b with the tag of the class c
    MAKE_BLOCK,  # a = a block of `first` registers from b on, with the tag `second`
    MAKE_LIST,  # likewise
    PART,  # a = value c of the block b
    SET_PART,  # value c of the block b = d
    LENGTH,
    ITEM,  # a = b[c]
    SET_ITEM,  # b[c] = d
    APPEND,  # c to the list b
    SHORTEN,  # the list b to the length c
    GET,  # a = b.c
    GET_METHOD,  # a = b.c, unbound; a + 1 = b if that is to be its self
    GET_SUPER,  # the same, from the base of the class d
    SET,  # b.c = d
    MEMBER,  # a = what b's class has under the name c; unset if nothing
    OWN,  # a = b's own attribute c; unset if none
    SET_OWN,
    SETTING,  # a = the setting c of b's species
    GET_OBJECT,  # GET, for the commonest names
    GET_ALIVE,
    GET_CELL,
    GET_NEIGHBOURS,
    LOOK,  # a = b's neighbours whose object is of the class c, and jump; go on if b has no place
    NEXT_TURN,  # a = the next fish with code of its own, or None
    LIVE,  # the kernel's turn for b, if its setting c is true; a = its young, or None
    PERFORM,  # a = the kernel's action c for the fish b, with the argument d
    DRAW,  # a = a random number below b
    SHUFFLE,  # bring a random c of the list b's items to its front
    WAY,  # a = the direction from the cell b to its neighbour c, or None. d adds directions
    READ,  # a = number d of the table c, for the fish or cell b
    WRITE,  # that number = a
) = range(63)

SQRT, SIN, COS, EXP, LOG, POW, FLOOR = range(7)  # for MATH
AS_LIST, AS_COUNT, AS_TRUTH, OF_OTHERS = 0, 1, 2, 4  # in `second` of LOOK
OF_IDENTITY, OF_CLOCKS, OF_BODY, OF_FIELDS = range(4)  # for READ and WRITE
ID, SPECIES, ATTRIBUTES, CAUSE = range(4)  # the columns of `Machine.known`

# ----- Why the machine stops -----

(
    OK,  # it does not
    HARD_CASE,  # nor for this, which it hands to the library
    FINISHED,
    ASKS,
    NEEDS_MEMORY,  # after this and the next, the same instruction is tried again
    NEEDS_SLOTS,
    OUT_OF_FUEL,
    TOO_DEEP,
    IS_UNSET,
    NOT_CALLABLE,
    WRONG_ARGUMENTS,
    IS_FIXED,
    IS_DEAD,
    UNCERTAIN_IDENTITY,
    NO_SUPER,
    MALFORMED,  # no compiled program comes to this
) = range(16)

# ----- The machine's own numbers, in `Machine.state` -----

(
    COUNTER,  # of the next instruction
    BASE,
    DEPTH,
    FUEL,  # the instructions left to this turn
    SPARE_FUEL,  # those left to the step besides
    TURN_FUEL,
    FREE,  # where the heap has room
    FIXED_END,  # of the blocks that never move
    CHANGEABLE,  # blocks below this cannot change. While a measure runs, that is all older ones
    IS_MEASURING,
    RECORD_SIZE,
    OCEAN_RECORD,
    KNOWN,  # how many rows of `Machine.known` are filled
    WORLD,  # the address of the ocean's arrays, as `kernel_calls.py` has pinned them
    CALLEE,  # the Signature of the function that was called with the wrong arguments
) = range(15)
STATE_SIZE = 15

RETURN_TO, CALLERS_BASE, RESULT_TO, ITS_GENERATOR = range(4)  # the columns of `Machine.frames`


class Machine(NamedTuple):
    tags: Array
    values: Array  # a float is kept as its bits
    code: Array  # its length is a power of two
    state: Array
    frames: Array
    known: Array  # by slot, since the kernel forgets the species of a dead fish
    body_limits: Array  # [species, column, least or most]
    fields: Array  # [field, cell]
