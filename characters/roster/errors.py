from engine.refusal import Refusal


class BadRoster(Refusal):
    """Holds every fault that was found, so that a file can be mended in one go."""

    def __init__(self, *errors: str) -> None:
        super().__init__("\n".join(errors))
        self.errors = errors
