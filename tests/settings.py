import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="scarbook-tests-")
os.environ["SCARBOOK_DATA"] = _folder.name

from scarbook.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
