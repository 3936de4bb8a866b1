"""Work to test the forecaster with. Its workers import this."""

import os
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Slow:
    """Its tally is the number of plays."""

    seconds: float
    name: str = ""

    def play(self, chance):
        began = time.process_time()
        while time.process_time() - began < self.seconds:
            yield
        return 1


class Imports:
    def play(self, chance):
        yield
        return list(sys.modules)


class Broken:
    def play(self, chance):
        yield 1 / 0


class Deadly:
    def play(self, chance):
        yield os._exit(1)
