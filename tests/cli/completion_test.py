"""Completion in the real shells."""

import os
import pty
import re
import select
import shlex
import subprocess

from harness import TIMEOUT_SECONDS, CommandTest, main

SCRIPT = """
parameter inbox: path
datastore orders { key doc: int; amount: int }
datastore `odd $(name)` { key doc: int }
chain nightly { schedule = event("FILES_READY"); print 1 }
print a_mistake
"""
# What is typed before the tab, and the last word after it.
CASES = [
    ("expl", "explain"),
    ("run sal", "sales.chain"),
    ("run ~/sal", "{home}/sales.chain"),
    ("check my", "my shop.chain"),
    ("infer sales.c", "sales.c"),
    ("infer sales.cs", "sales.csv"),
    ("backup sales.chain s", "store/"),
    ("run sales.chain --thr", "--threads"),
    ("run sales.chain --format j", "json"),
    ("graph sales.chain --only=up", "--only=upstream"),
    ("run sales.chain --warehouse=s", "--warehouse=store/"),
    ("run sales.chain --set in", "inbox="),
    ("run --set inbox=a:b sales.chain ", "nightly"),
    ("run ~/sales.chain ", "nightly"),
    ("run 'my shop.chain' ", "nightly"),
    ("raise sales.chain F", "FILES_READY"),
    ("explain sales.chain or", "orders"),
    ("explain sales.chain orders.a", "orders.amount"),
    ("explain sales.chain od", "odd $(name)"),
    ("run missing.chain ni", "ni"),
    ("completion z", "zsh"),
]


class Completion(CommandTest):
    def setUp(self):
        super().setUp()
        for name in ["sales.chain", "my shop.chain", "sales.csv", "store/file"]:
            self.write(name, SCRIPT)
        (self.folder / "bin").mkdir()
        (self.folder / "bin/bwchain").symlink_to(self.executable)
        path = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        self.environment = {"PATH": path, "HOME": str(self.folder), "TERM": "dumb"}

    def assert_completed(self, typed, word, expected):
        self.assertEqual(word.rstrip("/"), expected.format(home=self.folder).rstrip("/"), typed)

    def check_in_terminal(self, command, setup):
        terminal, its_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        streams = {"stdin": its_end, "stdout": its_end, "stderr": its_end}
        shell = subprocess.Popen(command, cwd=self.folder, env=self.environment, start_new_session=True, **streams)
        self.enterContext(shell)
        self.addCleanup(shell.kill)
        os.close(its_end)

        def enter(keys):
            os.write(terminal, keys.encode() + b"\n")
            shown = b""
            while b"ready>" not in shown.rpartition(b"]]")[2] or b"]]" not in shown:
                self.assertTrue(select.select([terminal], [], [], TIMEOUT_SECONDS)[0], shown)
                shown += os.read(terminal, 4096)
            return re.findall(r"\[\[(.*?)]]", shown.decode())[-1]

        enter(f"""{setup}; PS1=ready'>'; show() {{ printf '[[%s]''%s\\n' "${{@: -1}}" ']'; }}; show""")
        for typed, expected in CASES:
            # Ctrl-A goes to the start of the line.
            self.assert_completed(typed, enter(f"bwchain {typed}\t\x01show "), expected)

    def test_bash(self):
        self.check_in_terminal(["bash", "--norc", "-i"], 'eval "$(bwchain completion bash)"')

    def test_zsh(self):
        setup = 'bindkey -e; autoload compinit; compinit -uD; eval "$(bwchain completion zsh)"'
        self.check_in_terminal(["zsh", "-f", "-i"], setup)

    def test_zsh_from_a_folder_of_functions(self):
        self.write("bin/_bwchain", self.bwchain("completion", "zsh").stdout)
        self.check_in_terminal(["zsh", "-f", "-i"], "bindkey -e; fpath+=(~/bin); autoload compinit; compinit -uD")

    def test_fish(self):
        asks = "".join(f"; complete -C {shlex.quote('bwchain ' + typed)}; echo ==" for typed, _ in CASES)
        command = ["fish", "--no-config", "-c", "bwchain completion fish | source" + asks]
        shown = subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)
        for (typed, expected), answer in zip(CASES, shown.split("==\n")[:-1], strict=True):
            words = [line.partition("\t")[0].replace("~", str(self.folder)) for line in answer.splitlines()]
            self.assert_completed(typed, os.path.commonprefix(words) or typed.split()[-1], expected)


if __name__ == "__main__":
    main()
