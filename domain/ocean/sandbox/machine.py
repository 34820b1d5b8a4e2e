"""The machine: one loop that takes an instruction at a time, until it must stop.

It is safe whatever its instructions are. Addresses are masked, `world.py` checks all that goes to
the Ocean's kernel, and every instruction burns fuel. All its state is in arrays, so Python can
answer a question or make room, and call `run` again.
"""

import numpy as np

from domain.compiled import called, inlined, kernel
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox import world
from domain.ocean.sandbox.layout import BOOL, HARD_CASE, INT, OK, UNSET, Machine
from domain.ocean.sandbox.values import (
    append,
    calculate,
    class_of,
    compare,
    copy,
    copy_run,
    find_item,
    get,
    get_super,
    has_room,
    identical,
    is_instance,
    is_sequence,
    is_true,
    item_address,
    length_of,
    make_block,
    make_list,
    math_function,
    may_change,
    member_of,
    name_in,
    new_block,
    new_list,
    own_attribute,
    put,
    set_own,
    setting_of,
    tag,
    value,
)

ENTERS = -1  # in place of a status: a function is to be entered


@kernel
def run(m: Machine) -> int:
    """Run until there is a reason to stop, and return that. COUNTER is then at its instruction."""
    counter, base, fuel = m.state[at.COUNTER], m.state[at.BASE], m.state[at.FUEL]
    last = len(m.code) - at.INSTRUCTION_SIZE
    while True:
        here = counter * at.INSTRUCTION_SIZE & last
        operation, first = _number(m, here, 0), _number(m, here, 5)
        a, b, c = _operand(m, here, 1, base), _operand(m, here, 2, base), _operand(m, here, 3, base)
        counter, fuel, status, callee, window = counter + 1, fuel - 1, OK, 0, 0

        if fuel < 0:
            status = at.OUT_OF_FUEL
        elif operation == at.MOVE:
            copy(m, a, b)
        elif operation == at.JUMP:
            counter = first
        elif operation == at.JUMP_IF:
            counter = first if is_true(m, a) else counter
        elif operation == at.JUMP_UNLESS:
            counter = counter if is_true(m, a) else first
        elif operation == at.JUMP_IF_NONE:
            counter = first if (tag(m, a) == at.NONE) == _number(m, here, 6) else counter
        elif operation == at.JUMP_IF_INSTANCE:
            counter = first if is_instance(m, b, value(m, c)) == _number(m, here, 6) else counter
        elif operation == at.LOOK:
            place = world.place_of(m, b)
            if place:
                species = value(m, at.HOLDERS + value(m, c))
                status = world.look_round(m, a, place, species, _number(m, here, 6))
                counter = first if status == OK else counter
        elif operation == at.NEXT:
            if tag(m, b) == at.GENERATOR:
                top = base + _number(m, here, 7)
                status, counter, base = _resume(m, a, b, top, counter, base)
                fuel = _with_debts_paid(m, fuel)
            elif _next_item(m, a, b):
                counter = first
        elif operation == at.CALL or operation == at.CALL_METHOD:
            has_self = operation == at.CALL_METHOD and tag(m, c) != UNSET
            if tag(m, b) == at.METHOD:
                copy(m, c, value(m, b) + 2)
                b, has_self = value(m, b) + 1, True
            callee, window, status = value(m, b), c + 1 - has_self, ENTERS
            named, is_function = _number(m, here, 6), tag(m, b) == at.FUNCTION
            if (
                named
                or not is_function
                or first + has_self != _signature(m, callee, at.PLAIN_COUNT)
            ):
                names = _operand(m, here, 4, base)
                status, callee, window, a = _prepare_call(m, a, b, c, has_self, first, named, names)
                fuel = _with_debts_paid(m, fuel)
        elif operation == at.RETURN:
            status, counter, base = _leave(m, a, counter, base)
        elif operation == at.START_GENERATOR:
            put(m, base - 1, INT, counter)
            status = make_block(m, at.DISCARD, base - 1, first + 1, at.GENERATOR)
            if status == OK:
                status, counter, base = _leave(m, at.DISCARD, counter, base)
        elif operation == at.YIELD or operation == at.END_GENERATOR:
            status, counter, base = _suspend(m, a, operation == at.YIELD, counter, base)
        elif operation == at.NEXT_TURN:
            status = world.next_turn(m, a)
            left = fuel + m.state[at.SPARE_FUEL]
            fuel = min(left, m.state[at.TURN_FUEL])
            m.state[at.SPARE_FUEL] = left - fuel
        else:
            status = _operate(m, operation, a, b, c, here, base)

        if status == OK:
            continue
        if status == HARD_CASE:
            callee, window = value(m, at.FALLBACKS + operation), base + _number(m, here, 7) + 1
            status = ENTERS if tag(m, at.FALLBACKS + operation) == at.FUNCTION else at.MALFORMED
            copy(m, window, b)
            copy(m, window + 1, c)
            copy(m, window + 2, _operand(m, here, 4, base))
        if status == ENTERS:
            status = _push_frame(m, counter, base, a, 0, window)
            if status == OK:
                counter, base = _signature(m, callee, at.ENTRY), window
                _copy_captured(m, callee, window)
                continue
        m.state[at.COUNTER], m.state[at.BASE], m.state[at.FUEL] = counter - 1, base, fuel
        return status


@inlined
def _number(m: Machine, here: int, nth: int) -> int:
    return int(np.int64(m.code[np.uintp(here + nth)]))


@inlined
def _operand(m: Machine, here: int, nth: int, base: int) -> int:
    """Return an operand's address. The mask takes ABSOLUTE off again."""
    operand = _number(m, here, nth)
    return (operand + (base if operand >= 0 else 0)) & (len(m.tags) - 1)


@inlined
def _with_debts_paid(m: Machine, fuel: int) -> int:
    """Take from a turn's fuel what long instructions have burnt beyond the step's spare fuel."""
    debt = min(m.state[at.SPARE_FUEL], 0)
    m.state[at.SPARE_FUEL] -= debt
    return int(fuel + debt)


@inlined
def _operate(m: Machine, operation: int, a: int, b: int, c: int, here: int, base: int) -> int:
    """Take an instruction that neither jumps nor calls."""
    d, first = _operand(m, here, 4, base), _number(m, here, 5)
    if operation == at.GET_OBJECT:
        return world.get_object(m, a, b)
    if operation == at.GET_ALIVE:
        is_fish = at.FISH <= tag(m, b) <= at.DEAD_FISH
        return put(m, a, BOOL, world.is_alive(m, b)) if is_fish else HARD_CASE
    if operation == at.GET_CELL:
        return put(m, a, at.CELL, world.place_of(m, b)) if world.is_alive(m, b) else HARD_CASE
    if operation == at.GET_NEIGHBOURS:
        return world.get_neighbours(m, a, b)
    if operation == at.GET:
        return get(m, a, b, name_in(m, c), False)
    if operation == at.GET_METHOD:
        return get(m, a, b, name_in(m, c), True)
    if operation == at.GET_SUPER:
        return get_super(m, a, b, name_in(m, c), value(m, d))
    if operation == at.SET:
        has_setter = tag(m, member_of(m, b, name_in(m, c))) == at.ACCESSOR
        return HARD_CASE if has_setter else set_own(m, b, name_in(m, c), d)
    if operation == at.SETTING:
        return copy(m, a, setting_of(m, b, name_in(m, c)))
    if operation == at.ADD or operation == at.ADD_TO:
        return calculate(m, at.ADD, a, b, c)
    if operation == at.SUBTRACT:
        return calculate(m, at.SUBTRACT, a, b, c)
    if operation == at.MULTIPLY:
        return calculate(m, at.MULTIPLY, a, b, c)
    if operation == at.DIVIDE:
        return calculate(m, at.DIVIDE, a, b, c)
    if operation == at.LESS:
        return compare(m, at.LESS, a, b, c)
    if operation == at.LESS_EQUAL:
        return compare(m, at.LESS_EQUAL, a, b, c)
    if operation == at.EQUAL:
        return compare(m, at.EQUAL, a, b, c)
    if operation == at.IS:
        return identical(m, a, b, c)
    if operation == at.NOT:
        return put(m, a, BOOL, not is_true(m, b))
    if operation == at.IS_INSTANCE:
        is_class = tag(m, c) == at.CLASS
        return put(m, a, BOOL, is_instance(m, b, value(m, c))) if is_class else HARD_CASE
    if operation == at.ITERATE:
        put(m, a + 1, INT, 0)
        is_ready = is_sequence(m, b) or tag(m, b) == at.RANGE or tag(m, b) == at.GENERATOR
        return copy(m, a, b) if is_ready else HARD_CASE
    if operation == at.LENGTH:
        return put(m, a, INT, length_of(m, b)) if is_sequence(m, b) else HARD_CASE
    if operation == at.ITEM:
        item = find_item(m, b, c)
        return copy(m, a, item) if item else HARD_CASE
    if operation == at.SET_ITEM:
        item = find_item(m, b, c) if tag(m, b) == at.LIST else 0
        return (copy(m, item, d) if may_change(m, b) else at.IS_FIXED) if item else HARD_CASE
    if operation == at.APPEND:
        return append(m, b, c)
    if operation == at.MAKE_LIST:
        return make_list(m, a, b, first, _number(m, here, 6))
    if operation == at.PART:
        return copy(m, a, value(m, b) + value(m, c))
    if operation == at.CHECK:
        return at.IS_UNSET if tag(m, a) == UNSET else OK
    if operation == at.DRAW:
        return world.draw(m, a, b)
    if operation == at.WAY:
        return world.find_way(m, a, b, c, value(m, d))
    if operation == at.LIVE:
        is_stock = world.is_alive(m, b) and value(m, setting_of(m, b, name_in(m, c))) != 0
        return world.live(m, a, b) if is_stock else HARD_CASE
    if operation == at.PERFORM:
        return world.perform(m, a, b, value(m, c), d)
    return _operate_rarely(m, operation, a, b, c, d, first, _number(m, here, 6))


@called
def _operate_rarely(
    m: Machine, operation: int, a: int, b: int, c: int, d: int, first: int, second: int
) -> int:
    if operation == at.FLOOR_DIVIDE or operation == at.MODULO:
        return calculate(m, operation, a, b, c)
    if operation == at.MATH:
        return math_function(m, a, value(m, b), c, d)
    if operation == at.CLASS_OF:
        return put(m, a, at.CLASS, class_of(m, b))
    if operation == at.RETAG:
        return put(m, a, value(m, c), value(m, b))
    if operation == at.MAKE_BLOCK:
        return make_block(m, a, b, first, second)
    if operation == at.SET_PART:
        return copy(m, value(m, b) + value(m, c), d) if may_change(m, b) else at.IS_FIXED
    if operation == at.SHORTEN:
        return copy(m, value(m, b) + at.LIST_LENGTH, c) if may_change(m, b) else at.IS_FIXED
    if operation == at.CLEAR:
        for register in range(a, a + min(first, at.MAX_REGISTERS)):
            put(m, register, UNSET, 0)
        return OK
    if operation == at.MEMBER:
        return copy(m, a, member_of(m, b, name_in(m, c)))
    if operation == at.OWN:
        own = own_attribute(m, b, name_in(m, c))
        return copy(m, a, own) if own else put(m, a, UNSET, 0)
    if operation == at.SET_OWN:
        return set_own(m, b, name_in(m, c), d)
    if operation == at.SHUFFLE:
        return world.shuffle(m, b, value(m, c))
    if operation == at.READ:
        return world.read(m, a, b, value(m, c), value(m, d))
    if operation == at.WRITE:
        return world.write(m, a, b, value(m, c), value(m, d))
    return at.ASKS if operation == at.ASK else at.MALFORMED


@inlined
def _next_item(m: Machine, a: int, b: int) -> bool:
    """Put the next item of a list, a tuple or a range in a, if there is one. b + 1 counts them."""
    nth, block = value(m, b + 1), value(m, b)
    if tag(m, b) == at.RANGE:
        if nth >= value(m, block + at.RANGE_LENGTH):
            return False
        put(m, a, INT, value(m, block + at.RANGE_START) + nth * value(m, block + at.RANGE_STEP))
    elif nth < length_of(m, b):
        copy(m, a, item_address(m, b, nth))
    else:
        return False
    put(m, b + 1, INT, nth + 1)
    return True


# ----- Calls. A function's registers begin with its arguments, where its caller has put them -----


@inlined
def _signature(m: Machine, function: int, field: int) -> int:
    return value(m, value(m, function + 1) + field)


@inlined
def _push_frame(m: Machine, counter: int, base: int, result: int, generator: int, top: int) -> int:
    depth = m.state[at.DEPTH]
    if depth >= at.MAX_DEPTH or not at.STACK < top < at.HEAP - 2 * at.MAX_REGISTERS:
        return at.TOO_DEEP
    frame = m.frames[np.uintp(depth)]
    frame[at.RETURN_TO], frame[at.CALLERS_BASE] = counter, base
    frame[at.RESULT_TO], frame[at.ITS_GENERATOR] = result, generator
    m.state[at.DEPTH] = depth + 1
    return OK


@inlined
def _copy_captured(m: Machine, function: int, window: int) -> None:
    count = _signature(m, function, at.CAPTURED)
    if count:
        extra = _signature(m, function, at.HAS_REST) + _signature(m, function, at.HAS_KEYWORDS)
        first = window + _signature(m, function, at.NAMED) + extra
        copy_run(m, first, function + 2, min(count, at.MAX_REGISTERS))


@inlined
def _leave(m: Machine, result: int, counter: int, base: int) -> tuple[int, int, int]:
    """Give a function's result to its caller. Return a status, and the counter and base to take."""
    if m.state[at.DEPTH] == 0:
        copy(m, at.DISCARD, result)
        return at.FINISHED, counter, base
    m.state[at.DEPTH] -= 1
    frame = m.frames[np.uintp(m.state[at.DEPTH])]
    copy(m, frame[at.RESULT_TO], result)
    return OK, frame[at.RETURN_TO], frame[at.CALLERS_BASE]


@called
def _prepare_call(
    m: Machine, a: int, b: int, c: int, has_self: bool, count: int, named: int, names: int
) -> tuple[int, int, int, int]:
    """Prepare any call. Return a status, the function, its base and its result's place."""
    if not 0 <= named <= count <= at.MAX_REGISTERS:
        return at.MALFORMED, 0, 0, 0
    if not has_room(m, 3 * count + 4 * at.LIST_SIZE + 16 + m.state[at.RECORD_SIZE]):
        return at.NEEDS_MEMORY, 0, 0, 0
    kind, callee = tag(m, b), value(m, b)
    if kind == at.CLASS:
        members = at.MEMBERS + callee * at.MAX_NAMES
        b = members + at.NEW_NAME
        if tag(m, b) == UNSET:  # a plain class: the caller gets the instance, and __init__ too
            instance = new_block(m, m.state[at.RECORD_SIZE])
            put(m, instance + at.RECORD_KIND, INT, callee)
            put(m, c, at.INSTANCE, instance)
            copy(m, a, c)
            a, b, has_self = at.DISCARD, members + at.INIT_NAME, True
    if tag(m, b) != at.FUNCTION:
        return at.NOT_CALLABLE, 0, 0, 0
    function, window = value(m, b), c + 1 - has_self
    m.state[at.CALLEE] = value(m, function + 1)
    is_bound = _bind_arguments(m, function, window, count + has_self - named, named, names)
    return ENTERS if is_bound else at.WRONG_ARGUMENTS, function, window, a


@inlined
def _bind_arguments(
    m: Machine, function: int, window: int, given: int, named: int, names: int
) -> bool:
    """Put the arguments in the order of the parameters, with defaults, *rest and **keywords."""
    positional = min(max(_signature(m, function, at.POSITIONAL), 0), at.MAX_REGISTERS)
    parameters = min(max(_signature(m, function, at.NAMED), 0), at.MAX_REGISTERS)
    has_rest = _signature(m, function, at.HAS_REST)
    extra = max(given - positional, 0)
    rest, keywords = new_list(m, extra, extra), new_list(m, 0, 2 * named)
    copy_run(m, rest + at.LIST_SIZE + 1, window + positional, extra)
    by_name = new_block(m, named + 1) + 1
    copy_run(m, by_name, window + given, named)
    for register in range(window + min(given, positional), window + parameters):
        put(m, register, UNSET, 0)
    for nth in range(named):
        place = _parameter_named(m, function, parameters, value(m, names + nth))
        if place < parameters and tag(m, window + place) == UNSET:
            copy(m, window + place, by_name + nth)
        elif place == parameters and _signature(m, function, at.HAS_KEYWORDS):
            length = value(m, keywords + at.LIST_LENGTH)
            copy(m, keywords + at.LIST_SIZE + 1 + length, names + nth)
            copy(m, keywords + at.LIST_SIZE + 2 + length, by_name + nth)
            put(m, keywords + at.LIST_LENGTH, INT, length + 2)
        else:
            return False
    defaults = function + 2 + _signature(m, function, at.CAPTURED)
    for nth in range(parameters):
        if tag(m, window + nth) == UNSET:
            if defaults + nth >= function + value(m, function) or tag(m, defaults + nth) == UNSET:
                return False
            copy(m, window + nth, defaults + nth)
    put(m, window + parameters, at.TUPLE, rest)
    put(m, window + parameters + (has_rest != 0), at.DICT, keywords)
    m.state[at.SPARE_FUEL] -= (named + 1) * parameters
    return bool(has_rest or not extra)


@inlined
def _parameter_named(m: Machine, function: int, parameters: int, name: int) -> int:
    for nth in range(parameters):
        if _signature(m, function, at.NAMES + nth) == name:
            return nth
    return parameters


# ----- Generators keep their registers in a block between two items -----


@inlined
def _resume(m: Machine, a: int, b: int, top: int, counter: int, base: int) -> tuple[int, int, int]:
    generator = value(m, b)
    goes_on_at = value(m, generator + 1)
    if goes_on_at == at.ENDED:
        return OK, counter, base
    if goes_on_at == at.RUNNING or not may_change(m, b):
        return at.IS_FIXED, counter, base
    status = _push_frame(m, counter, base, a, b, top + 1)
    if status != OK:
        return status, counter, base
    put(m, generator + 1, INT, at.RUNNING)
    copy_run(m, top + 1, generator + 2, _registers_of(m, generator))
    return OK, goes_on_at, top + 1


@inlined
def _suspend(m: Machine, a: int, has_item: bool, counter: int, base: int) -> tuple[int, int, int]:
    """Go back to the NEXT that resumed this generator: into its loop, or else past it."""
    if m.state[at.DEPTH] == 0:
        return at.MALFORMED, counter, base
    m.state[at.DEPTH] -= 1
    frame = m.frames[np.uintp(m.state[at.DEPTH])]
    generator, after_next = value(m, frame[at.ITS_GENERATOR]), frame[at.RETURN_TO]
    put(m, generator + 1, INT, counter if has_item else at.ENDED)
    if not has_item:
        return OK, after_next, frame[at.CALLERS_BASE]
    copy_run(m, generator + 2, base, _registers_of(m, generator))
    copy(m, frame[at.RESULT_TO], a)
    its_next = (after_next - 1) * at.INSTRUCTION_SIZE & (len(m.code) - at.INSTRUCTION_SIZE)
    return OK, _number(m, its_next, 5), frame[at.CALLERS_BASE]


@inlined
def _registers_of(m: Machine, generator: int) -> int:
    return min(value(m, generator) - 2, at.MAX_REGISTERS)
