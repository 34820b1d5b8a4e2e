"""The hard cases of the machine's instructions. This file runs in the sandbox, and not in CPython.

`_hard_add` is called when ADD meets anything but two ordinary numbers, and so on. A name that
begins with _ and is defined nowhere is an instruction: see LIBRARY_INSTRUCTIONS in expressions.py.
"""


def _fail(*words):
    """Stop with a sentence. A value in a list of its own is spelt as its kind."""
    _ask("fail", words)


def _described(thing):
    return _ask("describe", (thing,))


def _served(service):
    """Make a function that Python does the work of."""

    def served(*arguments, **keywords):
        return _ask(service, (arguments, keywords))

    return served


def _served_with_lists(service):
    """Make such a function for which any generator is first made a list."""

    def served(*arguments, **keywords):
        listed = [[*each] if isinstance(each, (_Generator, range)) else each for each in arguments]
        return _ask(service, (listed, keywords))

    return served


def _is_sequence(thing):
    return isinstance(thing, list) or isinstance(thing, tuple)


def _hard_add(a, b):
    if _is_sequence(a) and _class_of(a) is _class_of(b):
        return _as([*a, *b], _class_of(a))
    return _ask("+", (a, b))


def _hard_add_to(a, b):
    if not isinstance(a, list):
        return a + b
    _extend(a, b)
    return a


def _hard_subtract(a, b):
    return _ask("-", (a, b))


def _hard_multiply(a, b):
    if isinstance(a, int) and _is_sequence(b):
        a, b = b, a
    if _is_sequence(a) and isinstance(b, int):
        return _as([item for _ in range(b if a else 0) for item in a], _class_of(a))
    return _ask("*", (a, b))


def _multiply_in_place(a, b):
    product = a * b
    if not isinstance(a, list):
        return product
    a.clear()
    _extend(a, product)
    return a


def _hard_divide(a, b):
    return _ask("/", (a, b))


def _hard_floor_divide(a, b):
    return _ask("//", (a, b))


def _hard_modulo(a, b):
    return _ask("%", (a, b))


def _negative(a):
    return a * -1 if isinstance(a, int) or isinstance(a, float) else _ask("minus", (a,))


def _power(a, b):
    if not (isinstance(a, int) and isinstance(b, int)):
        return _math(POW, a, b)
    if not 0 <= b <= 4:
        return _ask("**", (a, b))
    result = 1
    for _ in range(b):
        result = result * a
    return result


def _hard_math(which, x, y):
    return _ask("math", (which, x, y))


def _hard_equal(a, b):
    if isinstance(a, _View) or isinstance(b, _View):
        _fail("Put list() round keys(), values() or items() before you compare them.")
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return _ask("==", (a, b))
    if _class_of(a) is not _class_of(b):
        return False
    if isinstance(a, dict):
        return len(a) == len(b) and all(key in b and b[key] == a[key] for key in a)
    if isinstance(a, _Method):
        return _part(a, 1) is _part(b, 1) and _part(a, 2) is _part(b, 2)
    if _is_sequence(a) or isinstance(a, range):
        return len(a) == len(b) and all(a[nth] == b[nth] for nth in range(len(a)))
    return a is b


def _hard_less(a, b):
    pair = _first_difference(a, b)
    return pair[0] < pair[1] if pair else _ask("<", (a, b))


def _hard_less_equal(a, b):
    pair = _first_difference(a, b)
    return pair[0] <= pair[1] if pair else _ask("<=", (a, b))


def _first_difference(a, b):
    """Find what decides the order of two lists or two tuples. Anything else gives None."""
    if not (_is_sequence(a) and _class_of(a) is _class_of(b)):
        return None
    for nth in range(min(len(a), len(b))):
        if a[nth] != b[nth]:
            return a[nth], b[nth]
    return len(a), len(b)


def _hard_is_instance(thing, kinds):
    if not isinstance(kinds, tuple):
        _fail("isinstance needs a class, such as Predator, after its comma, and not ", [kinds], ".")
    return any(isinstance(thing, kind) for kind in kinds)


def _contains(container, item):
    if isinstance(container, str):
        return _ask("in", (container, item))
    if isinstance(container, dict):
        return _place_of_key(container, item) >= 0
    return any(each == item for each in container)


# ----- Lists, dicts and texts -----


def _hard_iterate(thing):
    if isinstance(thing, dict):
        return _entries(thing, 0, _as(thing, list).copy())
    if isinstance(thing, _View):
        return _entries(_part(thing, 1), _part(thing, 2), _as(_part(thing, 1), list).copy())
    if not isinstance(thing, str):
        _fail(
            "A loop needs something such as a list or a range to go through, and not ", [thing], "."
        )
    return _ask("letters", (thing,))


def _entries(table, which, at_first):
    """Yield a dict's keys (0), values (1) or both (2), unless its keys change meanwhile."""
    now = _as(table, list)
    for nth in range(0, len(at_first) + 1, 2):
        if len(now) != len(at_first) or (nth and now[nth - 2] != at_first[nth - 2]):
            _fail("The dict got or lost a key during the loop. Loop over a list() of it instead.")
        if nth < len(now):
            yield now[nth + which] if which < 2 else (now[nth], now[nth + 1])


def _hard_length(thing):
    if isinstance(thing, dict):
        return len(_as(thing, list)) // 2
    if isinstance(thing, _View):
        return len(_part(thing, 1))
    if isinstance(thing, range):
        return _part(thing, RANGE_LENGTH)
    if not isinstance(thing, str):
        _fail("len() needs something such as a list or a text, and not ", [thing], ".")
    return _ask("length", (thing,))


def _hard_item(thing, key):
    if isinstance(thing, dict):
        place = _place_of_key(thing, key)
        if place < 0:
            _fail("The dict has no key ", _described(key), ". Ask with `in` first, or use get().")
        return _as(thing, list)[place + 1]
    if isinstance(thing, Ocean):
        return _cell_at(key)
    if not isinstance(thing, (str, list, tuple, range)):
        _fail("Square brackets need something such as a list before them, and not ", [thing], ".")
    _check_index(thing, key)
    if isinstance(thing, range):
        return _part(thing, RANGE_START) + key % len(thing) * _part(thing, RANGE_STEP)
    return _ask("slice", (thing, key, key + 1 or None, None))


def _check_index(sequence, index):
    if not isinstance(index, int):
        _fail("An index is a whole number, and not ", [index], ". Divide with // to get one.")
    if not -len(sequence) <= index < len(sequence):
        count = str(len(sequence))
        _fail("There is no item ", str(index), ": there are ", count, ", and the first is item 0.")


def _hard_set_item(thing, key, value):
    if isinstance(thing, list):
        _check_index(thing, key)
    if not isinstance(thing, dict):
        _fail("Only a list or a dict can have its items set, and not ", [thing], ".")
    entries, place = _as(thing, list), _place_of_key(thing, key)
    if place < 0:
        _append(entries, key)
        _append(entries, value)
    else:
        entries[place + 1] = value


def _place_of_key(table, key):
    _check_key(key)
    entries, place = _as(table, list), 0
    while place < len(entries):
        if entries[place] == key:
            return place
        place += 2
    return -1


def _check_key(key):
    if isinstance(key, tuple):
        for part in key:
            _check_key(part)
    elif isinstance(key, list) or isinstance(key, dict) or isinstance(key, _View):
        _fail("A dict's key cannot be ", [key], ". Use a tuple.")


def _delete(thing, key):
    if not isinstance(thing, (list, dict)):
        _fail("del takes an item out of a list or a dict, and not out of ", [thing], ".")
    thing.pop(key)


def _extend(items, more):
    for item in [each for each in more] if isinstance(more, list) else more:
        _append(items, item)


def _slice(thing, start, stop, step):
    if isinstance(thing, str):
        return _ask("slice", (thing, start, stop, step))
    if not _is_sequence(thing):
        _fail("Only a list, a tuple or a text can be cut with a colon, and not ", [thing], ".")
    if step is None:
        start, stop, step = _bound(start, 0, len(thing)), _bound(stop, len(thing), len(thing)), 1
    else:
        start, stop, step = _ask("indices", (len(thing), start, stop, step))
    return _as([thing[nth] for nth in range(start, stop, step)], _class_of(thing))


def _bound(index, usual, length):
    if index is None:
        return usual
    if not isinstance(index, int):
        _check_index((), index)
    return max(index + length, 0) if index < 0 else min(index, length)


def _unpacked(thing, count, star):
    """Give the `count` values of an assignment to several names, of which one may have a star."""
    items = thing if isinstance(thing, tuple) else [*thing]
    if star is not None and len(items) >= count - 1:
        end = len(items) - (count - 1 - star)
        return [*items[:star], [*items[star:end]], *items[end:]]
    if len(items) != count:
        _fail("There are ", str(count), " names here, and ", str(len(items)), " values for them.")
    return items


# ----- Attributes -----


def _hard_get(thing, name):
    member = _member(thing, name)
    if thing is list or thing is tuple or thing is dict:
        _not_here(thing, name)
    if _class_of(member) is _Accessor:
        if _as(_class_of(thing), int) == CLASS:
            return _ask("default", (thing, name))
        return _part(member, 1)(thing, name)
    if _class_of(member) is _Unset and _class_of(_own(thing, name)) is _Unset:
        _ask("no attribute", (thing, name))
    return _get(thing, name)


def _hard_set(thing, name, value):
    member = _member(thing, name)
    if _class_of(member) is not _Accessor or _as(_class_of(thing), int) == CLASS:
        _ask("cannot set", (thing, name))
    _part(member, 2)(thing, name, value)


def _hard_set_own(thing, name, value):
    _ask("cannot set", (thing, name))


_hard_get_method = _hard_get_object = _hard_get_alive = _hard_get
_hard_get_cell = _hard_get_neighbours = _hard_get


def _accessor(getter, setter=_hard_set_own, declaration=None):
    """Make an attribute that functions stand behind. With no getter, it is a setting."""
    return _block(ACCESSOR, getter, setter, declaration)


def _check_member(value):
    """Refuse a built-in function as a class's member: unlike CPython's, it would be given self."""
    if isinstance(value, _Function):
        _ask("check member", (value,))


def _not_here(thing, name, value=None):
    _ask("not here", (thing, name))


_NOT_HERE = _accessor(_not_here, _not_here)
