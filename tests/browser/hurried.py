"""`scarbook serve`, without the work that would cost each test the most. With --all, the real command is used."""

import sys
from pathlib import Path

from django.conf import settings

from scarbook.cli import main
from scarbook.database.opening import set_up

set_up(Path(sys.argv[sys.argv.index("--data") + 1]))

from combat.forecasts import advising, asking  # noqa: E402

# A full forecast would keep a core busy behind every console that a test opens.
asking.IN_FULL, asking.FROM_HERE = (400, 60.0), (30, 60.0)
asking.FOR_AN_ADVENTURE = 60, 60.0
advising.FOR_A_TRY = advising.FOR_AN_OFFER = asking.FOR_COMPARISON = asking.FOR_DAYS_OF_REST = 60, 60.0
# Or each page would ask whether any of its dozens of static files has changed.
settings.SERVESTATIC_MAX_AGE = 3600
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
main()
