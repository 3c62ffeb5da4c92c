"""Times chains of empty steps in memory, as whole processes.

Usage: python steps.py BWCHAIN_EXECUTABLE
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

SHAPES: dict[str, Callable[[int], list[int]]] = {
    "in a row": lambda step: [step - 1] * (step > 0),
    "side by side": lambda step: [],
    "in layers of ten": lambda step: list(range(step // 10 * 10 - 10, step // 10 * 10)) * (step >= 10),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "steps.chain"
        for count in (1_000, 10_000):
            for shape, before in SHAPES.items():
                links = (" and ".join(f"s{other}" for other in before(step)) for step in range(count))
                steps = (f"step s{step} {'after ' * bool(link)}{link} {{ }}\n" for step, link in enumerate(links))
                script.write_text(f"chain many {{\n{''.join(steps)}}}\n")
                start = time.perf_counter()
                subprocess.run([sys.argv[1], "run", script, "many", "--quiet"], check=True)
                print(f"{count:,} steps {shape}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
