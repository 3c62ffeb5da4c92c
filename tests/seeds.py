"""The seeds of a property test, as its command line spells them."""

import argparse


def seed_range(text: str) -> range:
    first, _, end = text.partition(":")
    if not (first.isdecimal() and end.isdecimal() and int(first) < int(end)):
        raise argparse.ArgumentTypeError("expected A:B with A less than B")
    return range(int(first), int(end))
