vim.filetype.add({ extension = { chain = "bwchain" } })
vim.lsp.config("bwchain", { cmd = { "bwchain", "lsp" }, filetypes = { "bwchain" } })
vim.lsp.enable("bwchain")
