"""`scarbook serve` with short forecasts. A full one would keep a core busy behind every console that a test opens."""

import sys
from pathlib import Path

from scarbook.cli import main
from scarbook.database.opening import set_up

set_up(Path(sys.argv[sys.argv.index("--data") + 1]))

from combat.forecasts import asking  # noqa: E402

asking.IN_FULL, asking.FROM_HERE = (400, 60.0), (30, 60.0)
main()
