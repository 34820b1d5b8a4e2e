"""Python's built-in classes and functions. This file runs in the sandbox, and not in CPython."""

_NOTHING = []  # stands for an argument that was not given


def _is_given(argument):
    return not (isinstance(argument, list) and argument is _NOTHING)


def _cannot_be_made(*arguments, **keywords):
    _fail("This cannot be made by calling its class. A fish comes from breed(), add() or place().")


class object:
    def __init__(self):
        pass


class _Unset:
    _new = _cannot_be_made


class _NoneType(_Unset):
    pass


class _Function(_Unset):
    pass


class _Method(_Unset):
    pass


class _Generator(_Unset):
    pass


class _Accessor(_Unset):
    pass


class _View(_Unset):
    pass


class int:
    def _new(number=0, /):
        if isinstance(number, float) and -1e15 < number < 1e15:
            return _math(FLOOR, number, 0) if number >= 0 else -_math(FLOOR, -number, 0)
        return number + 0 if isinstance(number, int) else _ask("int", ((number,), {}))


class bool(int):
    def _new(thing=False, /):
        return not not thing


class float:
    def _new(number=0.0, /):
        return number * 1.0 if isinstance(number, (int, float)) else _ask("float", ((number,), {}))


class str:
    def _new(thing="", /):
        return thing if isinstance(thing, str) else _ask("str", ((thing,), {}))

    def join(self, texts, /):
        return _ask("str.join", ((self, [*texts]), {}))

    capitalize, title = _served("str.capitalize"), _served("str.title")
    lower, upper = _served("str.lower"), _served("str.upper")
    startswith, endswith = _served("str.startswith"), _served("str.endswith")
    count, find, index = _served("str.count"), _served("str.find"), _served("str.index")
    isalpha, isdigit = _served("str.isalpha"), _served("str.isdigit")
    replace, split, strip = _served("str.replace"), _served("str.split"), _served("str.strip")


class range:
    def _new(start, stop=_NOTHING, step=1, /):
        if isinstance(stop, list) and stop is _NOTHING:
            start, stop = 0, start
        if not (
            isinstance(start, int) and isinstance(stop, int) and isinstance(step, int) and step
        ):
            _fail("range() takes whole numbers, and no step of 0. Divide with // to get one.")
        length = stop - start if step == 1 else -((start - stop) // step)
        return _block(RANGE, start + 0, step + 0, length if length > 0 else 0, stop + 0)


def _range_to(stop):
    if isinstance(stop, int):
        return _block(RANGE, 0, 1, stop + 0 if stop > 0 else 0, stop + 0)
    return range(0, stop)


def _count(self, item, /):
    return sum(each == item for each in self)


def _index(self, item, /):
    for nth in range(len(self)):
        if self[nth] == item:
            return nth
    _fail("That is not in the list. Ask with `in` first.")


class tuple:
    count, index = _count, _index

    def _new(items=(), /):
        return _as([*items], tuple)


class list:
    count, index = _count, _index

    def _new(items=(), /):
        return [*items]

    def append(self, item, /):
        _append(self, item)

    def extend(self, items, /):
        _extend(self, items)

    def copy(self):
        return [item for item in self]

    def clear(self):
        _shorten(self, 0)

    def insert(self, index, item, /):
        place = _bound(index + 0, 0, len(self))
        _append(self, item)
        for nth in range(len(self) - 1, place, -1):
            self[nth] = self[nth - 1]
        self[place] = item

    def pop(self, index=-1, /):
        item = self[index]
        for nth in range(index % len(self), len(self) - 1):
            self[nth] = self[nth + 1]
        _shorten(self, len(self) - 1)
        return item

    def remove(self, item, /):
        self.pop(self.index(item))

    def reverse(self):
        for nth in range(len(self) // 2):
            self[nth], self[-1 - nth] = self[-1 - nth], self[nth]

    def sort(self, *, key=None, reverse=False):
        items = self.copy()
        self.clear()  # as in CPython, the key sees an empty list
        items = sorted(items, key=key, reverse=reverse)
        if self:
            _fail("The list was changed while it was being sorted.")
        _extend(self, items)


class dict:
    def _new(*others, **named):
        table = {}
        table.update(others[0] if len(others) == 1 else () if not others else None)
        table.update(named)
        return table

    def update(self, other, /):
        for key, value in [*other.items()] if isinstance(other, dict) else other:
            self[key] = value

    def keys(self):
        return _block(VIEW, self, 0)

    def values(self):
        return _block(VIEW, self, 1)

    def items(self):
        return _block(VIEW, self, 2)

    def get(self, key, default=None, /):
        place = _place_of_key(self, key)
        return default if place < 0 else _as(self, list)[place + 1]

    def setdefault(self, key, default=None, /):
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key, default=_NOTHING, /):
        if _is_given(default) and key not in self:
            return default
        value, place = self[key], _place_of_key(self, key)
        _as(self, list).pop(place)
        _as(self, list).pop(place)
        return value

    def copy(self):
        return _as(_as(self, list).copy(), dict)

    def clear(self):
        _shorten(self, 0)


# ----- Functions -----

print, repr, format = _served("print"), _served("repr"), _served("format")


def len(thing, /):
    return len(thing)  # a call by this name is an instruction


def isinstance(thing, kind, /):
    return isinstance(thing, kind)  # and so is this


def type(thing, /):
    return _class_of(thing)


def property(method, /):
    return _accessor(lambda thing, name: method(thing))


def hasattr(thing, name, /):
    if not (isinstance(name, str) and _as(name, int) < MAX_NAMES and name not in ("", " _new")):
        _fail("Here the name of an attribute must be written out somewhere, in quotes.")
    if not isinstance(thing, (Object, Ocean, Cell, _NoneType)) and not _ask("is own", (thing,)):
        _ask("not here", (thing, name))
    if _member(thing, name) is _NOT_HERE:
        _not_here(thing, name)
    if name == "energy" and isinstance(thing, Prey):
        return bool(thing.gain) or _class_of(_own(thing, name)) is not _Unset
    return (
        _class_of(_member(thing, name)) is not _Unset or _class_of(_own(thing, name)) is not _Unset
    )


def getattr(thing, name, default=_NOTHING, /):
    return _get(thing, name) if hasattr(thing, name) or not _is_given(default) else default


def setattr(thing, name, value, /):
    hasattr(thing, name)  # it refuses a name that it cannot look up
    _set(thing, name, value)


def abs(number, /):
    if not isinstance(number, (int, float)):
        _fail("abs() needs a number, and not ", [number], ".")
    return -number if number < 0 else number + 0


def round(number, ndigits=None):
    if ndigits is not None or not (isinstance(number, float) and -1e15 < number < 1e15):
        return _ask("round", ((number, ndigits), {}))
    whole = _math(FLOOR, number, 0)
    rest = number - whole
    return whole + (rest > 0.5 or (rest == 0.5 and whole % 2 == 1))


def pow(base, exp):
    return base**exp


def divmod(a, b, /):
    return a // b, a % b


def any(items, /):
    return any(item for item in items)  # with a generator expression, this is a loop in place


def all(items, /):
    return all(item for item in items)


def sum(items, /, start=0):
    if isinstance(start, str):
        _fail('sum() adds numbers. Put texts together with "".join().')
    for item in items:
        start = start + item
    return start


def max(*items, key=None, default=_NOTHING):
    return _extreme(_candidates(items, default), key, default, True)


def min(*items, key=None, default=_NOTHING):
    return _extreme(_candidates(items, default), key, default, False)


def _greater(a, b):
    return b if a < b else a


def _less(a, b):
    return b if b < a else a


def _max_by(items, key):
    return _extreme(items, key, _NOTHING, True)


def _min_by(items, key):
    return _extreme(items, key, _NOTHING, False)


def _candidates(arguments, default):
    if len(arguments) != 1 and (not arguments or _is_given(default)):
        _fail("min() and max() take one list, or else several values and no default.")
    return arguments[0] if len(arguments) == 1 else arguments


def _extreme(items, key, default, is_max):
    best, record, is_first = default, None, True
    for item in items:
        score = item
        if key is not None:
            score = key(item)
        if is_first or (is_max and record < score) or (not is_max and score < record):
            best, record, is_first = item, score, False
    if is_first and not _is_given(default):
        _fail("There is no least or greatest of nothing. Ask `if` the list has any first.")
    return best


def sorted(items, /, *, key=None, reverse=False):
    items = [*items]
    pairs = [(item if key is None else key(item), item) for item in items]
    if not isinstance(reverse, int):
        _fail("reverse is True or False, and not ", [reverse], ".")
    in_order = _merge_sorted(pairs[::-1])[::-1] if reverse else _merge_sorted(pairs)
    return [pair[1] for pair in in_order]


def _merge_sorted(pairs):
    if len(pairs) < 2:
        return pairs
    left, right = _merge_sorted(pairs[: len(pairs) // 2]), _merge_sorted(pairs[len(pairs) // 2 :])
    merged, taken = [], 0
    for pair in left:
        while taken < len(right) and right[taken][0] < pair[0]:
            _append(merged, right[taken])
            taken += 1
        _append(merged, pair)
    return merged + right[taken:]


def iter(items, /):
    return items if isinstance(items, _Generator) else (item for item in items)


def next(items, default=_NOTHING, /):
    if not isinstance(items, _Generator):
        _fail("next() needs a generator, and not ", [items], ". Put iter() round it.")
    for item in items:
        return item
    if not _is_given(default):
        _fail("next() found nothing. Give it a default, as in next(..., None).")
    return default


def reversed(items, /):
    if not isinstance(items, (list, tuple, range, str)):
        _fail("reversed() needs a list, and not ", [items], ". Put list() round it.")
    return _backwards(items, len(items) - 1)


def _backwards(items, nth):
    while 0 <= nth < len(items):
        yield items[nth]
        nth -= 1


def enumerate(iterable, start=0):
    return _numbered(iter(iterable), range(start, start + 1)[0])


def _numbered(items, nth):
    for item in items:
        yield nth, item
        nth += 1


def zip(*lists, strict=False):
    return _zipped([iter(each) for each in lists], strict)


def _zipped(sources, is_strict):
    while sources:
        row = []
        for source in sources:
            for item in source:
                _append(row, item)
                break
            else:
                if is_strict and (row or any(True for rest in sources for _ in rest)):
                    _fail("The lists that zip() was given differ in length.")
                return
        yield _as(row, tuple)


def map(function, items, /):
    return (function(item) for item in items)


def filter(function, items, /):
    return (item for item in items if (item if function is None else function(item)))


# ----- math -----

_math_pi, _math_e, _math_tau = 3.141592653589793, 2.718281828459045, 6.283185307179586
_math_inf = 1e999


def _math_sqrt(x, /):
    return _math(SQRT, x, 0)


def _math_sin(x, /):
    return _math(SIN, x, 0)


def _math_cos(x, /):
    return _math(COS, x, 0)


def _math_exp(x, /):
    return _math(EXP, x, 0)


def _math_log(x, base=_NOTHING, /):
    return _math(LOG, x, 0) / _math(LOG, base, 0) if _is_given(base) else _math(LOG, x, 0)


def _math_pow(x, y, /):
    return _ask("pow", ((x, y), {}))


def _math_floor(x, /):
    return _math(FLOOR, x, 0)


def _math_ceil(x, /):
    return -_math(FLOOR, -x, 0)
