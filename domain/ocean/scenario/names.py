"""A species has a name, which is its key and in lower case, and a label, which people read."""

import re

from domain.errors import InputError
from domain.ocean.refusals import shown
from domain.words import composed, is_in_word

LONGEST_NAME = 40
SPELLINGS = {"color": "colour", "neighbors": "neighbours"}


def standard_key(text: object) -> str:
    """Normalise a key, so that 'Breed every' and 'breed-every' both become breed_every."""
    is_plain = isinstance(text, str) and text.isascii() and text.isidentifier()
    key = str(text).lower() if is_plain else _joined(str(text))
    return SPELLINGS.get(key, key)


def _joined(words: str) -> str:
    return re.sub(r"[\s-]+", "_", composed(words.strip().lower()))


def cause_name(text: object) -> str:
    """Return the standard name of a cause of death, so that "Red tide" is red_tide."""
    try:
        name = species_name(text)
    except InputError:
        words = f'a word or two of up to {LONGEST_NAME} letters, such as "disease"'
        raise InputError(f"a cause of death is {words}, not {shown(text)}") from None
    if name in ("born", "population"):
        raise InputError(f"{name} is taken by another column, so it cannot be a cause of death")
    return name


def key_of_class(name: str) -> str:
    """Turn a class's name, such as BigFish, into a key, such as big_fish."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def species_name(text: object) -> str:
    name = standard_key(text) if isinstance(text, str) else ""
    if re.match(r"[^\W\d]", name) and len(name) <= LONGEST_NAME and all(map(is_in_word, name)):
        return name
    if isinstance(text, str) and not name:
        raise InputError("A name cannot be blank.")
    raise InputError(
        f"{shown(text)} cannot name a species:"
        f" use up to {LONGEST_NAME} letters and digits, a letter first"
    )


def label_of(name: str) -> str:
    """Make the label of a species that has no spelling of its own. See `Scenario.label`."""
    return name.replace("_", " ").capitalize()


def words_of(name: str) -> str:
    """Spell a declared name for people: "Mean size" for mean_size, but "R0" as it is."""
    return label_of(name) if name.islower() else name.replace("_", " ")


def label_from(typed: str) -> str | None:
    """Return the label to keep for a typed name, or None if `label_of` will do.

    A name typed all in lower case gains a capital.
    """
    name = standard_key(typed)
    label = tidied(typed)
    label = label.capitalize() if label.islower() else label
    is_usual = typed == name or label == label_of(name)
    return None if is_usual or standard_key(label) != name else label


def tidied(typed: str) -> str:
    """Put exactly one space, or one hyphen, between the words of a name."""
    joined = re.sub(r"[\s-]+", lambda gap: "-" if "-" in gap[0] else " ", composed(typed.strip()))
    return re.sub(r"(?<=[^_ -])_(?=[^_ -])", " ", joined)
