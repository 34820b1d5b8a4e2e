import random

SCRAPS = ["", "-", "0", "9" * 30, "nan", "inf", "1.5", "true", "[]", "{}", '"x"', "\n", "\0", "é"]
VALUES = [None, True, -1, 0, 3, 2**70, 1.5, float("nan"), "", "prey", "\ud800", [], [[1]], {}]


def mutated_texts(text, count):
    chance = random.Random(1)
    for _ in range(count):
        start, other = chance.randrange(len(text)), chance.randrange(len(text))
        scrap = chance.choice([*SCRAPS, text[other : other + 12]])
        yield text[:start] + scrap + text[start + chance.randrange(6) :]


def mutated_values(value):
    """The value with each of its parts in turn replaced by each of some awkward ones."""
    yield from VALUES
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: other} for other in mutated_values(value[key]))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in mutated_values(value[0]))
