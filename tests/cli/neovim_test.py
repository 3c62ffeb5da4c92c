"""Neovim, set up as the manual says, works with `bwchain lsp`."""

import json
import os
import subprocess

from harness import ROOT, TIMEOUT_SECONDS, CommandTest, main

SESSION = """
vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
vim.lsp.buf.format({ timeout_ms = 60000 })
vim.fn.search("rate", "b")
vim.lsp.buf.definition()
vim.wait(60000, function() return vim.fn.line(".") == 1 end)
io.write(vim.json.encode({ marked, vim.fn.getline(1, "$"), vim.api.nvim_win_get_cursor(0) }))
"""


class Neovim(CommandTest):
    def test_it_marks_a_mistake_formats_and_goes_to_a_definition(self):
        script = self.write("a.chain", 'const rate=1\nprint concat( "𐐀",rate,tax )\n')
        session = self.write("session.lua", SESSION)
        options = ["--headless", "-n", "-i", "NONE", "-u", ROOT / "editors/neovim.lua"]
        environment = {"PATH": f"{self.executable.parent}:{os.environ['PATH']}", "HOME": str(self.folder)}
        done = subprocess.run(
            ["nvim", *options, "-S", session, "-c", "qa!", script],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
        self.assertEqual(json.loads(done.stdout), [["tax"], ["const rate = 1", 'print concat("𐐀", rate, tax)'], [1, 6]])


if __name__ == "__main__":
    main()
