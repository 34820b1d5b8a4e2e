"""A hash of this package's sources, which tells whether two machines would compute alike."""

from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parent


def _fingerprint() -> str:
    """Hash the sources without carriage returns, which a checkout on Windows adds."""
    files = [file for file in PACKAGE.rglob("*") if file.suffix in (".py", ".toml", ".rule")]
    in_order = sorted(files, key=lambda file: file.relative_to(PACKAGE).as_posix())
    sources = (file.read_bytes().replace(b"\r", b"") for file in in_order)
    return sha256(b"".join(sources)).hexdigest()


FINGERPRINT = _fingerprint()
