"""A full disk, or a write or sync that fails, fails the process at worst and harms nothing."""

import errno
import unittest
from collections.abc import Iterator

from harness import main
from interruption import CATALOG, SCENARIOS, THOROUGH, Trial
from simulated_disk import ALL_KEPT, ALL_LOST, ONLY_NAMES_KEPT, Disk

FOR_EVER = 10**9
# The error, and how many operations after the first one fail too.
FAILURES = [(errno.EIO, 0), (errno.ENOSPC, FOR_EVER), (errno.ENOSPC, 0), (errno.EIO, FOR_EVER)]


def cases(kinds: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each sync fails once and for ever. The many writes take turns at the failures."""
    for first, kind in enumerate(kinds, 1):
        usual = FAILURES[:2] if kind == "sync" else [FAILURES[first % 3]]
        for failure in FAILURES if THOROUGH else usual:
            yield first, *failure


class FailedWrite(unittest.TestCase):
    def fail_at(self, trial: Trial, first: int, code: int, more: int) -> int:
        result, trace = trial.traced(trial.start, fail_first=first, fail_last=first + more, fail_errno=code)
        failed = [(operation.data.decode(), operation.path) for operation in trace if operation.kind == "failed"]
        self.assertTrue(failed)
        if result.returncode == 0:
            permitted = {"after"}
        elif ("sync", f"{CATALOG}-wal") in failed:
            permitted = {"before", "after"}  # Nobody can know whether a commit whose sync failed is on the disk.
        else:
            permitted = {"before"}
        try:
            self.assertIn(result.returncode, (0, 1))
            self.assertTrue(result.returncode == 0 or result.stderr)
            disk = Disk(trial.start, trace)
            for fate in (ALL_KEPT, ONLY_NAMES_KEPT, ALL_LOST) if THOROUGH else (ALL_KEPT, ONLY_NAMES_KEPT):
                self.assertIn(trial.judge(disk.image(fate)), permitted, fate)
        except AssertionError as error:
            error.add_note(f"Write or sync {first} got {errno.errorcode[code]}. Failed: {failed[:4]}")
            error.add_note(f"The command ended with status {result.returncode}:\n{result.stderr}")
            raise
        return result.returncode

    def test_each_write_and_sync_of_each_command(self) -> None:
        for name, scenario in SCENARIOS.items():
            with self.subTest(name):
                trial = Trial(self, scenario)
                kinds = [operation.kind for operation in trial.trace if operation.kind in ("write", "sync")]
                statuses = [self.fail_at(trial, *case) for case in cases(kinds)]
                self.assertIn(1, statuses)
                print(f"{name}: {len(statuses)} failures, {statuses.count(0)} of them survived")

    def test_the_message_names_the_file_and_the_cause(self) -> None:
        trial = Trial(self, SCENARIOS["load"])
        paths = [operation.path for operation in trial.trace if operation.kind in ("write", "sync")]
        first = 1 + next(index for index, path in enumerate(paths) if path.endswith(".seg"))
        result, _ = trial.traced(trial.start, fail_first=first, fail_last=FOR_EVER, fail_errno=errno.ENOSPC)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"\.seg.*No space left on device")


if __name__ == "__main__":
    main()
