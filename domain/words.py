"""Words and sentences: what is part of a word in any script, and how things are counted."""

import unicodedata

LONGEST_QUOTE = 40
JOINERS = "\u200c\u200d"  # Persian and Sinhala, among others, spell with these


def is_in_word(character: str) -> bool:
    """Tell whether a character can be in a word. Unlike `\\w`, accept combining marks too."""
    return character.isalnum() or character in f"_{JOINERS}" or _is_mark(character)


def composed(text: str) -> str:
    """Normalise text, so that an accent typed after its letter equals the accented letter."""
    has_marks = not text.isascii() and any(map(_is_mark, set(text)))
    return unicodedata.normalize("NFC", text) if has_marks else text


def as_sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")


def quoted(words: str) -> str:
    """Quote a piece of a file, short and harmless enough for a message."""
    return repr(words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE] + "...")


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, such as "1 soup" or "1,200 soups"."""
    return f"{number:,} {noun if number == 1 else _plural(noun)}"


def _plural(noun: str) -> str:
    if noun.endswith("loaf"):
        return noun.removesuffix("f") + "ves"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "s")


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")
