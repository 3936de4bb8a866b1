"""Does what `scarbook replay --keep --json` does for each scene file named on its input, and starts only once."""

import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from scarbook.database.opening import migrate, set_up

set_up(Path(sys.argv[1]))
migrate()

from scarbook.scenes.command import replay  # noqa: E402

for line in sys.stdin:
    # The links are printed before they are committed, and a test must not follow one so soon.
    with redirect_stdout(StringIO()) as printed:
        if code := replay([Path(line.rstrip("\n"))], as_json=True, keep=True):
            sys.exit(code)
    print(printed.getvalue(), end="", flush=True)
