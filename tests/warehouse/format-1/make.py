"""Make the folder `warehouse` from history.chain: `python make.py BWCHAIN_EXECUTABLE`.

The committed folder stands for the warehouses that users have, so it is never made again to mend a failing test.
A new format gets a folder of its own, from a copy of these scripts.
"""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> None:
    warehouse = HERE / "warehouse"
    if warehouse.exists():
        sys.exit(f"{warehouse} exists already")
    executable = Path(sys.argv[1]).resolve()
    subprocess.run([executable, "run", "history.chain", "--warehouse", warehouse.name], cwd=HERE, check=True)
    for derived in ("cache", "locks"):
        shutil.rmtree(warehouse / derived, ignore_errors=True)
    (warehouse / "catalog.sqlite-shm").unlink(missing_ok=True)


if __name__ == "__main__":
    main()
