"""A hash of this package's sources, which tells whether two machines would compute alike."""

from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parent


def _fingerprint() -> str:
    """Line ends are left out, since a checkout on Windows has others."""
    files = [file for file in PACKAGE.rglob("*") if file.suffix in (".py", ".toml", ".rule")]
    in_order = sorted(files, key=lambda file: file.relative_to(PACKAGE).as_posix())
    sources = (file.read_bytes().replace(b"\r", b"") for file in in_order)
    return sha256(b"".join(sources)).hexdigest()


FINGERPRINT = _fingerprint()
