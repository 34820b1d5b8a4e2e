"""`python -m webapp` is the `tidelife` command."""

import sys

from webapp.cli import main

sys.exit(main())
