import os
import tempfile

from rulesets import register
from tests.lanterns import LANTERNS

_folder = tempfile.TemporaryDirectory(prefix="scarbook-tests-")
os.environ["SCARBOOK_DATA"] = _folder.name

# Never the DATABASE_URL that this shell may have for real play.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ.pop("SCARBOOK_URL", None)

# The made-up game is registered as any other would be, so every shared test takes it up.
register(LANTERNS)

from scarbook.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# It would list every static file again for each test client, and none of them asks for one. Real servers have it.
MIDDLEWARE.remove("scarbook.serving.static_files.CompressedStaticFilesMiddleware")  # noqa: F405
