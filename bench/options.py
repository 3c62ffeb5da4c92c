"""The command line that the benchmarks on the sales workload have in common."""

import argparse
import shutil
import tempfile
from pathlib import Path


def executable(name: str) -> Path:
    found = shutil.which(name)
    if found is None:
        raise argparse.ArgumentTypeError(f"{name} is not an executable")
    return Path(found).resolve()


def folder(name: str) -> Path:
    Path(name).mkdir(parents=True, exist_ok=True)
    return Path(name).resolve()


def workload_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("executable", type=executable)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=folder, default=f"{tempfile.gettempdir()}/bwchain-bench")
    return parser
