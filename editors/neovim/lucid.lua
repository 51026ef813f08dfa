-- Lucid for Neovim 0.7 or later. Copy this file to ~/.config/nvim/plugin/.
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.lucid", "*.lc" },
  callback = function(event)
    vim.bo.filetype = "lucid"
    vim.bo.syntax = "python"
    vim.bo.commentstring = "# %s"
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    -- One server finds each file's project by itself.
    if not (client and vim.lsp.get_client_by_id(client)) then
      client = (vim.lsp.start or vim.lsp.start_client)({ name = "lucid", cmd = { "lucid", "lsp" } })
    end
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
