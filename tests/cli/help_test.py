"""`--help`, and what a mistyped command line is told."""

import re
import shlex

from harness import ROOT, CommandTest, main


class Help(CommandTest):
    def commands(self):
        listing = self.bwchain("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
        names = [line.split()[0] for line in listing.splitlines()]
        self.assertIn("run", names)
        return names

    def test_every_command_has_examples_that_parse(self):
        for command in self.commands():
            text = self.bwchain(command, "--help").stdout
            examples = text.partition("Examples:\n")[2].splitlines()
            self.assertRegex("\n".join(examples), rf"\bbwchain {command}\b")
            for example in examples:
                words = shlex.split(re.split(r" [|>] ", example[example.index("bwchain") :])[0])
                if words[1:2] != [command]:
                    continue
                # The parser comes to a surplus flag only once it has found nothing wrong with the rest.
                refusal = self.bwchain(*words[1:], "-Z", status=2).stderr
                self.assertRegex(refusal, r"not expected: -Z\n", example)

    def test_the_manual_has_every_command_and_flag(self):
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        for command in self.commands():
            self.assertRegex((ROOT / "docs/command-line.md").read_text(), rf"\| `bwchain \[?{command}\b")
            for flag in re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", self.bwchain(command, "--help").stdout):
                self.assertTrue(flag in manual, f"{command} {flag}")

    def test_a_slip_gets_a_suggestion(self):
        for arguments, message in [
            (["rnu", "s.chain"], "there is no command `rnu`; did you mean `run`?"),
            (["expl"], "did you mean `explain`?"),
            (["help"], "did you mean `--help`?"),
            (["run", "s.chain", "--thread", "2"], "`run` has no flag `--thread`; did you mean `--threads`?"),
            (["graph", "s.chain", "--fromat=dot"], "did you mean `--format`?"),
            (["explain", "s.chain"], "OBJECT is required"),
        ]:
            self.assert_mentions(self.bwchain(*arguments, status=2).stderr, message, "--help`")


if __name__ == "__main__":
    main()
