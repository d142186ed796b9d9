-- Starts `tspec lsp` for .tspec files, in Neovim 0.11 or later. Copy it to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { tspec = "tspec" } })
vim.lsp.config("tspec", {
    cmd = { "tspec", "lsp" }, -- Give the full path unless it is on the PATH.
    filetypes = { "tspec" },
    root_markers = { ".git" },
    on_attach = function(client, buffer)
        vim.bo[buffer].commentstring = "// %s"
        vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
    end,
})
vim.lsp.enable("tspec")
