class Refusal(Exception):
    """The rules forbid this. `rule` is an anchor on the rules page, and `field` the input to blame."""

    def __init__(self, message: str, rule: str = "", *, field: str = "") -> None:
        super().__init__(message)
        self.rule = rule
        self.field = field
