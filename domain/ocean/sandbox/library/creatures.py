"""The stock species. This file runs in the sandbox, and not in CPython.

It is `scripting/objects.py`, `turn.py` and `traits.py` over again, draw for draw. As there, each
rule is a call of the kernel's.
"""

_BITS = (1, 2, 4, 8, 16, 32, 64, 128)


# ----- Attributes that a fish does not hold itself -----


def _refuse_trait(thing, name, value):
    if not isinstance(thing, Ocean):
        if name == "colour":
            _fail("colour belongs to the whole species. A State gives each fish its own colour.")
        _fail(name, " belongs to the whole species. Give this fish's own number another name.")
    _ask("set own trait", (name, value))


def _set_optional(fish, name, value):
    """Set a trait that can be off, when its name is free for any use."""
    if not _ask("is off", (fish, name)):
        _refuse_trait(fish, name, value)
    _set_own(fish, name, value)


def _get_optional(fish, name):
    own = _own(fish, name)
    return _setting(fish, name) if _class_of(own) is _Unset else own


def _stock_gene(column):
    def getter(fish, name):
        if _class_of(_own(fish, name)) is _Unset and _setting(fish, " _evolves") // bit % 2:
            return _read(fish, OF_BODY, column) / UNIT
        return _get_optional(fish, name)

    def setter(fish, name, value):
        if _setting(fish, " _evolves") // bit % 2:
            _write(fish, OF_BODY, column, round(_ask("checked trait", (name, value)) * UNIT))
        else:
            _set_optional(fish, name, value)

    bit = _BITS[column]
    return _accessor(getter, setter)


def _get_energy(fish, name):
    if _setting(fish, "gain"):
        return _read(fish, OF_BODY, ENERGY) / UNIT
    if _class_of(_own(fish, name)) is _Unset:
        _fail("A fish has no energy unless its species has a gain. Add gain = 4 to its class.")
    return _own(fish, name)


def _set_energy(fish, name, amount):
    if _setting(fish, "gain"):
        _check_number(name, amount, -_math_inf, _math_inf)
        _write(fish, OF_BODY, ENERGY, round(min(max(amount * 1.0, 0), MOST_ENERGY) * UNIT))
    else:
        _set_own(fish, name, amount)


def _clock(nth):
    def setter(fish, name, steps):
        if _class_of(steps) is not int or not 0 <= steps <= 2 * MAX_TRAIT:
            steps = _ask("checked count", (name, steps, 2 * MAX_TRAIT))
        _write(fish, OF_CLOCKS, nth, steps)

    return _accessor(lambda fish, name: _read(fish, OF_CLOCKS, nth), setter)


def _check_number(name, number, least, most):
    is_truth = name == "energy" and isinstance(number, bool)
    if is_truth or not (isinstance(number, (int, float)) and least <= number <= most):
        limits = f"from {least:g} to {most:g}"
        _fail(name, " must be a number ", limits, ", and not ", _described(number), ".")


_TRAIT = _accessor(None, _refuse_trait)
_OPTIONAL = _accessor(_get_optional, _set_optional)
_NAMES = _accessor(lambda thing, name: _ask("trait", (thing, name)), _refuse_trait)


def Trait(default, least, most, help=""):
    return _accessor(
        None, _refuse_trait, _ask("declare", ("Trait", (default, least, most, help), {}))
    )


def Gene(default, least, most, help=""):
    def setter(fish, name, value):
        _check_number(name, value, least, most)
        _write(fish, OF_BODY, _setting(fish, name), round(value * 1.0 * UNIT))

    declaration = _ask("declare", ("Gene", (default, least, most, help), {}))
    return _accessor(_get_gene, setter, declaration)


def _get_gene(fish, name):
    return _read(fish, OF_BODY, _setting(fish, name)) / UNIT


def State(*unnamed, **colours):
    def getter(fish, name):
        return values[_read(fish, OF_BODY, _setting(fish, name))]

    def setter(fish, name, value):
        if value not in values:
            choices = " or ".join(map(repr, values))
            _fail(name, " must be ", choices, ", and not ", _described(value), ".")
        _write(fish, OF_BODY, _setting(fish, name), values.index(value))

    values = [*colours]
    return _accessor(getter, setter, _ask("declare", ("State", unnamed, colours)))


# ----- The classes -----


def _dead(fish, name):
    _fail("This ", fish.species, " is dead, so it has no ", name, ". Ask `if self.alive` first.")


class Object:
    _new = _cannot_be_made
    species = symbol = colour = _TRAIT
    id = _accessor(lambda fish, name: _read(fish, OF_IDENTITY, ID))
    ocean = _accessor(None)
    alive = _accessor(lambda fish, name: fish.alive)
    cell = _accessor(lambda fish, name: fish.cell if fish.alive else _dead(fish, name))
    neighbours = _accessor(lambda fish, name: fish.cell.neighbours)

    def on_birth(self, parent):
        pass

    def live(self):
        young = _live(self, " _has_stock_turn")
        if young is not None:
            _be_born(young, self)

    def choose_food(self, food):
        return THE_RANDOM.choice(food) if food else None

    def choose_move(self, cells):
        if cells and _setting(self, " _may_see"):
            cells = _best_by_sight(self, cells)
        return THE_RANDOM.choice(cells) if cells else None

    def move(self, cell):
        _perform(self, MOVE_RULE, cell)

    def eat(self, food):
        if not isinstance(food, Object):
            _fail("eat() takes a fish, such as cell.object, and not ", [food], ".")
        cell = food.cell
        if cell is self.cell:
            _fail("A fish cannot eat itself.")
        _die_of(food, EATEN)
        if self.alive and not food.alive:
            _perform(self, FEED, 0)
            if cell.object is None:
                _class_of(self).move(self, cell)

    def breed(self, cell):
        _perform(self, BREED, cell)
        young = cell.object
        _be_born(young, self)
        return young

    def die(self):
        _perform(self, DIE, (self.alive and _read(self, OF_IDENTITY, CAUSE)) or AGED)

    def die_of(self, cause):
        _die_of(self, _ask("cause", (cause,)))

    def become(self, kind):
        if not isinstance(self, Object):
            _fail("Only a fish can become another, and not ", [self], ".")
        _ask("become", (self.cell.object, kind))


class Stone(Object):
    pass


class Coral(Object):
    shelters = _NAMES


class Prey(Object):
    lifespan = breed_every = _TRAIT
    gain = breed_above = attention = dodge_cost = sight_cost = speed_cost = mutation = _OPTIONAL
    evolves = _NAMES
    dodge, sight, speed = _stock_gene(0), _stock_gene(1), _stock_gene(2)
    energy = _accessor(_get_energy, _set_energy)
    age, since_breeding = _clock(0), _clock(1)


class Predator(Prey):
    starve_after = fed_for = _TRAIT
    eats = _NAMES
    hunger = _clock(2)


class SuperPredator(Predator):
    pass


def _hard_perform(fish, action, cell):
    if not isinstance(cell, Cell):
        _fail("This needs an empty cell, such as one of self.neighbours, and not ", [cell], ".")
    _fail("That cell is taken. Choose one whose object is None.")


def _be_born(young, parent):
    if _setting(young, " _has_birth"):
        young.__init__()
        young.on_birth(parent)


def _die_of(fish, cause):
    _write(fish, OF_IDENTITY, CAUSE, cause)
    _class_of(fish).die(fish)
    _write(fish, OF_IDENTITY, CAUSE, AGED)


# ----- A turn, through a class's own methods -----


def _hard_live(me, setting):
    if not (me.alive and _setting(me, " _role")):
        return
    home = me.cell
    cause = _perform(me, GROW_OLDER, 0)
    if cause:
        _die_of(me, cause)
        if not me.alive:
            return
    if not _setting(me, " _is_plain"):
        _swim_and_graze(me)
    elif not (_setting(me, " _diet") and _hunt(me)):
        _wander(me)
    if me.alive and home.object is None and _perform(me, MAY_BREED, 0):
        me.breed(home)


def _swim_and_graze(me):
    for _ in range(_perform(me, STROKES, 0)):
        if not me.alive or (_setting(me, " _diet") and _hunt(me)):
            break
        _wander(me)
    if me.alive and _setting(me, " _role") != HUNTER:
        _perform(me, GRAZE, 0)


def _hunt(me):
    """Try to eat, and tell whether it ate or died. If its choice is sheltered, it chooses again."""
    diet, food = _setting(me, " _diet"), []
    for cell in me.neighbours:
        other = cell.object
        if other is not None and diet // _setting(other, " _bit") % 2:
            _append(food, other)
    while food and (meal := me.choose_food(food.copy())) is not None:
        if meal not in food:
            _ask("wrong choice", (me.choose_food, meal))
        if not _perform(meal, IS_SHELTERED, 0):
            if _perform(meal, DODGES, 0):
                break
            me.eat(meal)
            return True
        food.remove(meal)
    return not me.alive


def _wander(me):
    home, water = me.cell, [cell for cell in me.neighbours if cell.object is None]
    if water:
        cell = me.choose_move(water)
        if cell is not None:
            if not isinstance(cell, Cell) or cell.object is not None or _way(home, cell, 0) is None:
                _ask("wrong choice", (me.choose_move, cell))
            me.move(cell)


def _best_by_sight(me, cells):
    """Return the cells that best lead to food or from danger; all, if one is no neighbour."""
    ways = [_way(me.cell, _checked_cell(cell), 255) for cell in cells]
    if None in ways:
        return cells
    best = _perform(me, BEST_WAYS, sum(_BITS[way] for way in range(8) if way in ways))
    return [cells[nth] for nth in range(len(cells)) if best // _BITS[ways[nth]] % 2]


# ----- What `running.py` calls -----


def _take_turns():
    fish = _next_turn()
    while fish is not None:
        fish.live()
        fish = _next_turn()


def _first_generation(first_id):
    """Call `__init__` on all objects from `first_id` on, in list order, and then `on_birth`."""
    newcomers = [
        fish
        for fish in THE_OCEAN.objects
        if _setting(fish, " _has_birth") and _read(fish, OF_IDENTITY, ID) >= first_id
    ]
    if newcomers:
        _ask("is acting", (True,))
        for fish in newcomers:
            fish.__init__()
        for fish in newcomers:
            fish.on_birth(None)
        _ask("is acting", (False,))


def _call_hook(name):
    _get(THE_OCEAN, name)()


def _take_measure(name):
    return _get(THE_OCEAN, name)
