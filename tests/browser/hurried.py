"""`scarbook serve`, without the work that would cost each test the most."""

import sys
from pathlib import Path

from django.conf import settings

from scarbook.cli import main
from scarbook.database.opening import set_up

set_up(Path(sys.argv[sys.argv.index("--data") + 1]))

from combat.forecasts import advising, asking, worker  # noqa: E402
from engine.forecast import tally  # noqa: E402

# A full forecast would keep a core busy behind every console that a test opens.
tally.FEWEST_FIGHTS = 3
asking.IN_FULL, asking.FROM_HERE, asking.FOR_AN_ADVENTURE = (200, 60.0), (3, 60.0), (60, 60.0)
advising.FOR_A_TRY = advising.FOR_AN_OFFER = asking.FOR_COMPARISON = asking.FOR_DAYS_OF_REST = 60, 60.0
# Other tests keep every core busy, and a worker that gave way to them would never finish.
worker.NICENESS, asking.forecaster.most_workers = 0, 1
# Or each page would ask whether any of its dozens of static files has changed.
settings.SERVESTATIC_MAX_AGE = 3600
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
main()
