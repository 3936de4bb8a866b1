import gc
import weakref
from dataclasses import dataclass, field

from web.live.cache import once_per_version


@dataclass(frozen=True)
class Campaign:
    pk: int
    version: int = field(compare=False)
    salt: str = field(default="", compare=False)


class Reading:
    pass


def test_a_read_is_shared_within_one_version_of_one_campaign():
    read = once_per_version(lambda campaign: Reading())
    first = read(Campaign(1, 7))
    assert read(Campaign(2, 7)) is not first and read(Campaign(1, 7, "another")) is not first
    assert read(Campaign(1, 7)) is first
    newer = read(Campaign(1, 8))
    assert newer is not first and read(Campaign(1, 7)) is not newer


def test_an_earlier_version_takes_no_memory():
    read = once_per_version(lambda campaign: Reading())
    first = weakref.ref(read(Campaign(1, 7)))
    read(Campaign(1, 8))
    gc.collect()
    assert first() is None
