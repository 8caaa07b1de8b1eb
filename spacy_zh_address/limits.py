"""What counts as a text."""

LONGEST_TEXT = 1_000_000


def check_text(text: str) -> None:
    """The messages never quote the value, which may be personal data."""
    if not isinstance(text, str):
        raise TypeError(f"Expected a string, but got {type(text).__name__}.")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"A text may have at most {LONGEST_TEXT:,} characters, and this one has {len(text):,}.")
