"""A power cut after any file operation leaves the state before the command or the one after it."""

import unittest
from collections.abc import Callable, Sequence

from harness import main
from interruption import CATALOG, SCENARIOS, THOROUGH, Trial
from simulated_disk import ALL_KEPT, ALL_LOST, ONLY_BYTES_KEPT, ONLY_NAMES_KEPT, Disk, Mixture, Operation

MIXTURES = 5 if THOROUGH else 1


def cut_everywhere(trial: Trial, disk: Disk, trace: Sequence[Operation]) -> None:
    for count, operation in enumerate(trace, 1):
        disk.apply(operation)
        mixtures = [Mixture(f"{count}.{number}") for number in range(MIXTURES)]
        for fate in (ALL_LOST, ALL_KEPT, ONLY_NAMES_KEPT, ONLY_BYTES_KEPT, *mixtures):
            try:
                verdict = trial.judge(disk.image(fate))
                assert verdict == "after" or count < len(trace), "the command had ended, but its work is lost"
            except AssertionError as error:
                error.add_note(f"The cut came after operation {count} of {len(trace)}, {operation}, with {fate}.")
                raise


def is_commit(operation: Operation) -> bool:
    return operation.kind == "sync" and operation.path == f"{CATALOG}-wal"


class PowerCut(unittest.TestCase):
    def test_during_each_command(self) -> None:
        for name, scenario in SCENARIOS.items():
            with self.subTest(name):
                trial = Trial(self, scenario)
                cut_everywhere(trial, Disk(trial.start), trial.trace)
                self.assertEqual(set(trial.verdicts.values()), {"before", "after"})
                print(f"{name}: {len(trial.trace)} cuts, {len(trial.verdicts)} different disks")

    def test_the_activation_that_is_meant_to_merge_rewrites_the_older_layers(self) -> None:
        def bytes_written(name: str) -> int:
            trace = Trial(self, SCENARIOS[name]).trace
            return sum(len(operation.data) for operation in trace if operation.path.endswith(".seg"))

        self.assertGreater(bytes_written("activation_that_merges"), 2 * bytes_written("activation"))

    def test_during_recovery_from_a_power_cut(self) -> None:
        for name in ("activation", "compress"):
            with self.subTest(name):
                trial, cuts = Trial(self, SCENARIOS[name]), 0
                for count in (index for index, operation in enumerate(trial.trace) if is_commit(operation)):
                    image = Disk(trial.start, trial.trace[: count + 1]).image(ALL_LOST)
                    _, trace = trial.traced(image)
                    cut_everywhere(trial, Disk(image), trace)
                    cuts += len(trace)
                self.assertGreater(cuts, 0)
                print(f"recovery of {name} from a power cut: {cuts} cuts, {len(trial.verdicts)} different disks")

    def test_during_recovery_from_a_kill(self) -> None:
        """The next command sees what the killed one wrote and did not sync, and must not take it for safe."""
        for name in ("creation", "load", "compress"):
            with self.subTest(name):
                trial, cuts = Trial(self, SCENARIOS[name]), 0
                for count in (index for index, operation in enumerate(trial.trace) if operation.kind == "sync"):
                    disk = Disk(trial.start, trial.trace[:count])
                    _, trace = trial.traced(disk.image(ALL_KEPT))
                    try:
                        cut_everywhere(trial, disk, trace)
                    except AssertionError as error:
                        error.add_note(f"The kill came before operation {count + 1}, {trial.trace[count]}.")
                        raise
                    cuts += len(trace)
                self.assertGreater(cuts, 0)
                print(f"recovery of {name} from a kill: {cuts} cuts, {len(trial.verdicts)} different disks")


class RemovedSync(unittest.TestCase):
    """The simulation is strict enough to notice each kind of sync going missing."""

    def assert_caught(self, is_dropped: Callable[[str], bool], complaint: str) -> None:
        trial = Trial(self, SCENARIOS["load"])
        trace = [
            operation for operation in trial.trace if not (operation.kind == "sync" and is_dropped(operation.path))
        ]
        self.assertLess(len(trace), len(trial.trace))
        with self.assertRaisesRegex(AssertionError, complaint):
            cut_everywhere(trial, Disk(trial.start), trace)

    def test_of_the_segments(self) -> None:
        self.assert_caught(lambda path: path.endswith(".seg"), r"(?s)neither the state.*\.seg")

    def test_of_their_folder(self) -> None:
        self.assert_caught(lambda path: path == "warehouse/segments", r"(?s)neither the state.*\.seg")

    def test_of_the_catalog(self) -> None:
        self.assert_caught(lambda path: path.startswith(CATALOG), "its work is lost|neither the state")


if __name__ == "__main__":
    main()
