-- Uses each feature as Neovim's own commands do, and saves the files. Neovim counts columns in bytes, and converts them.
local PATIENCE = 60000

local function encoding()
  local _, client = next((vim.lsp.get_clients or vim.lsp.get_active_clients)())
  return client.offset_encoding
end

local function ask(method, extra)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, encoding()), extra or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE))
  return assert(reply.result, method .. ": " .. vim.inspect(reply))
end

local function wait_for_diagnostics(count)
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) == count end), "diagnostics")
end

local function column_of(text)
  return vim.fn.getline(2):find(text, 1, true) - 1
end

local function try_everything()
  vim.cmd("edit src/main.lucid")
  wait_for_diagnostics(1)
  assert(vim.diagnostic.get(0)[1].col == column_of("True"), "the column of the error")

  vim.api.nvim_win_set_cursor(0, { 2, column_of("두배") })
  assert(ask("hover").contents.value:find("Twice as much."), "hover")
  assert(ask("definition")[1].uri:find("prices.lucid$"), "definition")
  assert(#ask("references", { context = { includeDeclaration = true } }) == 3, "references")
  assert(vim.inspect(ask("completion")):find("두배"), "completion")
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "twice" }), encoding())
  -- A request sends the changes of its own buffer, which Neovim otherwise holds back for a while.
  vim.api.nvim_buf_call(vim.fn.bufnr("prices"), function()
    assert(ask("documentSymbol")[1].name == "twice", "symbols")
  end)

  vim.api.nvim_win_set_cursor(0, { 2, column_of("2") })
  assert(ask("signatureHelp").signatures[1].label == "twice(n: int) -> int", "signature help")
  local at_cursor = { range = vim.lsp.util.make_range_params(0, encoding()).range, context = { diagnostics = {} } }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", at_cursor)[1].edit, encoding())
  wait_for_diagnostics(0)

  local edits = ask("formatting", { options = { tabSize = 4, insertSpaces = true } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding())
  vim.cmd("wall")
end

local has_passed, reason = pcall(try_everything)
io.stderr:write(tostring(reason))
vim.cmd(has_passed and "qall!" or "cquit")
