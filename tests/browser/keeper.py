"""Does what `scarbook replay --keep --json` does for each scene file named on its input, and starts only once."""

import sys
from pathlib import Path

from scarbook.database.opening import migrate, set_up

set_up(Path(sys.argv[1]))
migrate()

from scarbook.scenes.command import replay  # noqa: E402

for line in sys.stdin:
    if code := replay([Path(line.rstrip("\n"))], as_json=True, keep=True):
        sys.exit(code)
    sys.stdout.flush()
