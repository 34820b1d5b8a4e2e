import pickle
from urllib.parse import unquote

import pytest
from flask import Flask
from pydantic import ValidationError

from domain.errors import InputError
from domain.ocean import PRESETS, Recording, Simulation
from webapp.problems import user_message
from webapp.web.responses import download
from webapp.worlds.messages import Named, View

RUN = "seed = 1\n[species.prey]\n[run]\nsteps = 3\n"
MANY = {f"key{n}": 1 for n in range(65)}
VIEW = {"x": 0, "y": 0, "width": 1, "height": 1}


def refusal(action, *arguments):
    with pytest.raises((InputError, ValidationError)) as raised:
        action(*arguments)
    return raised.value


@pytest.mark.parametrize(
    ("settings", "key", "sentence"),
    [
        ({"symbol": "f"}, "symbol", "McTuna's symbol, f, is also Prey's."),
        ({"symbol": "ab"}, "symbol", "McTuna's symbol must be one narrow character"),
        ({"breed_every": 0}, "breed_every", "McTuna's “breed every” must be from 1 to 10,000"),
        ({"count": -1}, "count", "McTuna's count must be from 0"),
    ],
)
def test_a_setting_is_refused_in_a_sentence_and_keeps_its_key(settings, key, sentence):
    change = {"type": "add_species", "name": "McTuna", "settings": {"based_on": "prey"} | settings}
    error = refusal(Simulation(PRESETS["classroom"].scenario).apply, change)
    assert str(error).startswith(f"mctuna.{key}: ")
    assert user_message(error).startswith(sentence)
    assert user_message(pickle.loads(pickle.dumps(error))) == user_message(error)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"type": "add_species", "name": "cod", "settings": MANY}, "at most 64 items"),
        ({"type": "set"}, "is missing"),
        ({"type": "swim"}, "must be one of"),
    ],
)
def test_a_malformed_change_is_refused_in_our_own_words(change, words):
    message = user_message(refusal(Simulation(PRESETS["classroom"].scenario).apply, change))
    assert words in message
    assert "should" not in message


def test_a_mistake_in_a_file_is_told_by_its_key():
    error = refusal(Recording.from_toml, "[species.prey]\nlifespan = 0")
    assert user_message(error) == "prey.lifespan: must be from 1 to 10,000, not 0"


@pytest.mark.parametrize(
    ("kind", "fields", "sentence"),
    [
        (Named, {"name": " "}, "A name cannot be blank."),
        (Named, {}, "The name is missing."),
        (View, VIEW | {"x": 2**1001}, "That number is too large: they end at 2^1000."),
        (View, VIEW | {"width": 9000}, "The width must be at most 8,192."),
        (View, VIEW | {"height": "tall"}, "The height must be a whole number."),
        (View, [], "The message cannot be understood."),
    ],
)
def test_a_message_is_refused_in_a_sentence(kind, fields, sentence):
    assert user_message(refusal(kind.model_validate, fields)) == sentence


def test_a_version_in_quotes_is_that_version():
    assert Recording.from_toml(RUN + 'model_version = "1"').steps == 3
    with pytest.raises(InputError, match="model_version: is missing"):
        Recording.from_toml(RUN)


def test_a_recorded_changes_type_is_read_like_any_key():
    text = RUN + 'model_version = 1\nchanges = [{step = 1, name = "prey", type = "Remove species"}]'
    assert Recording.from_toml(text).log[0].change.type == "remove_species"
    error = refusal(Recording.from_toml, text.replace("Remove", "Remov"))
    assert user_message(error) == "run.changes, number 1: type: did you mean remove_species?"


def test_a_download_is_named_in_any_script():
    with Flask(__name__).test_request_context():
        header = download(b"", "मछली / run\r\n", ".toml").headers["Content-Disposition"]
    assert unquote(header).endswith("''मछली-run.toml")
