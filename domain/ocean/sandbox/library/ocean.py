"""The ocean, its cells and its draws. This file runs in the sandbox, and not in CPython.

It is `scripting/ocean.py`, `cells.py` and `draws.py` over again, draw for draw.
"""


def _checked_cell(cell):
    if not isinstance(cell, Cell):
        _fail("This needs a cell, such as fish.cell, and not ", [cell], ".")
    return cell


def _cell_at(position):
    if not (isinstance(position, (tuple, list)) and len(position) == 2):
        _fail("A cell is found by two numbers, as in self.ocean[3, 4].")
    x, y = position[0], position[1]
    if not (isinstance(x, int) and isinstance(y, int)):
        _fail("A cell's x and y are whole numbers. Divide with // to get one.")
    width, height = THE_OCEAN.width, THE_OCEAN.height
    if not (0 <= x < width and 0 <= y < height):
        _fail(f"({x}, {y}) is outside the {width}x{height} ocean.")
    return _as((y + 1) * (width + 2) + x + 1, Cell)


def _span(middle, radius, size):
    if not _setting(THE_OCEAN, " _wraps"):
        return range(max(middle - radius, 0), min(middle + radius + 1, size))
    first = middle - radius
    return [place % size for place in range(first, first + min(2 * radius + 1, size))]


class Cell:
    _new = _cannot_be_made
    x = _accessor(lambda cell, name: _as(cell, int) % (THE_OCEAN.width + 2) - 1)
    y = _accessor(lambda cell, name: _as(cell, int) // (THE_OCEAN.width + 2) - 1)
    object = _accessor(lambda cell, name: cell.object)
    neighbours = _accessor(lambda cell, name: cell.neighbours)
    plankton = _accessor(lambda cell, name: _read(cell, OF_FIELDS, -1))
    ocean = _accessor(None)

    def within(self, radius):
        if _class_of(radius) is not int or not 0 <= radius <= 2 * MAX_SIDE:
            radius = _ask("checked count", ("radius", radius, 2 * MAX_SIDE))
        stride, cells = THE_OCEAN.width + 2, []
        columns = _span(self.x, radius, THE_OCEAN.width)
        for y in _span(self.y, radius, THE_OCEAN.height):
            first = (y + 1) * stride + 1
            for x in columns:
                cell = _as(first + x, Cell)
                if cell is not self:
                    _append(cells, cell)
        if _setting(THE_OCEAN, " _has_diagonals"):
            return cells
        return [cell for cell in cells if self.distance_to(cell) <= radius]

    def distance_to(self, other):
        across, down = self.x - _checked_cell(other).x, self.y - other.y
        across, down = 0 - across if across < 0 else across, 0 - down if down < 0 else down
        if _setting(THE_OCEAN, " _wraps"):
            across, down = min(across, THE_OCEAN.width - across), min(down, THE_OCEAN.height - down)
        if _setting(THE_OCEAN, " _has_diagonals"):
            return across if across > down else down
        return across + down


def _hard_draw(count):
    if not (isinstance(count, float) and 1 <= count <= SPAN):
        _fail("There must be something to choose from. Ask `if` the list has any first.")
    return _draw(int(count))


class _Random(_Unset):
    def randrange(self, stop):
        return _draw(stop)

    def randint(self, a, b):
        return a + _draw(b - a + 1)

    def choice(self, items):
        return items[_draw(len(items))]

    def random(self):
        return _draw(SPAN) / SPAN

    def uniform(self, a, b):
        return a + (b - a) * self.random()

    def gauss(self, mu=0.0, sigma=1.0):
        return mu + sigma * _ask("normal", ((_draw(SPAN) + 0.5) / SPAN,))

    def shuffle(self, items):
        _shuffle(items, len(items))

    def sample(self, population, k):
        items = [*population]
        if not (isinstance(k, int) and 0 <= k <= len(items)):
            _fail(
                "A sample of ", _described(k), " cannot be taken from ", str(len(items)), " things."
            )
        _shuffle(items, k)
        return items[:k]


def _hard_shuffle(items, count):
    _fail("shuffle() needs a list, and not ", [items], ". Put list() round it.")


def Field(default, least, most, help=""):
    def setter(thing, name, value):
        _check_number(name, value, least, most)
        for cell in thing.cells if isinstance(thing, Ocean) else (thing,):
            _write(cell, OF_FIELDS, _setting(THE_OCEAN, name), value * 1.0)

    return _accessor(
        _get_field, setter, _ask("declare", ("Field", (default, least, most, help), {}))
    )


def _get_field(cell, name):
    if isinstance(cell, Ocean):
        _fail("Here a field is read cell by cell, as in: for cell in self.cells: cell.", name)
    return _read(cell, OF_FIELDS, _setting(THE_OCEAN, name))


def measure(method):
    def refuse(ocean, name, value):
        _fail(name, " is a measure, so give this attribute another name.")

    declaration = _ask("declare", ("measure", (method,), {}))
    return _accessor(lambda ocean, name: method(ocean), refuse, declaration)


def _objects(ocean, name):
    everything = [_as(slot, Object) for slot in range(_ask("slots", ()))]
    return [each for each in everything if each.alive]


def _cells(ocean, name):
    stride = ocean.width + 2
    starts = range(stride + 1, (ocean.height + 1) * stride, stride)
    return [_as(start + x, Cell) for start in starts for x in range(ocean.width)]


def _of_the_ocean(ocean, name):
    return _ask("of the ocean", (name,))


class Ocean:
    _new = _cannot_be_made
    width = height = seed = steps = _accessor(None)
    regrow_after = _accessor(None, lambda ocean, name, steps: _ask("set regrowth", (steps,)))
    random = _accessor(None)
    objects, cells = _accessor(_objects), _accessor(_cells)
    populations = plankton = _accessor(_of_the_ocean)

    def on_start(self):
        pass

    def on_step(self):
        pass

    def add(self, kind, count=1, **traits):
        _first_generation(_ask("add", (kind, count, traits)))

    def place(self, kind, x, y):
        cell = _cell_at((x, y))
        if cell.object is not None:
            _fail("That cell is taken. Choose one whose object is None.")
        _ask("place", (kind, cell))
        placed = cell.object
        if _setting(placed, " _has_birth"):
            _ask("is acting", (True,))
            _be_born(placed, None)
            _ask("is acting", (False,))
        return placed

    def set_traits(self, kind, **traits):
        _ask("set traits", (kind, traits))
