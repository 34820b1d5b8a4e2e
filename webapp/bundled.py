"""Where the files that come with the app are: inside a wheel, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "static").exists() else _PACKAGE.parent

STATIC, TEMPLATES, LESSONS = _ROOT / "static", _ROOT / "templates", _ROOT / "docs" / "lessons"
EXAMPLES_FOLDER = _ROOT / "examples"
