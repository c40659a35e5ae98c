-- The server's page about one function's heaps, in the browser.
local M = {}

---@class vigil.Explorer
---@field function string
---@field html string

---@param message string
local function say(message)
  vim.api.nvim_echo({ { 'Vigil: ' .. message } }, false, {})
end

---@param explorer vigil.Explorer?
local function open(_, explorer)
  if not explorer then
    say('no heaps here; state an ltl property first')
    return
  end
  -- Neovim's temporary folder is private to the user, and goes when Neovim does.
  local page = vim.fn.tempname() .. '.html'
  local file = assert(io.open(page, 'wb'))
  assert(file:write(explorer.html))
  file:close()
  local _, failure = vim.ui.open(page)
  say(('the heaps of %s are in %s'):format(explorer['function'], page))
  if failure then
    say(('%s; open %s yourself'):format(failure, page))
  end
end

---@param place? lsp.TextDocumentPositionParams by default the cursor's
function M.show(place)
  local client = vim.lsp.get_clients({ name = 'vigil', bufnr = 0 })[1]
  if not client then
    say('this file is not analysed')
    return
  end
  place = place or vim.lsp.util.make_position_params(0, client.offset_encoding)
  -- Neovim's types know only the standard methods.
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('vigil/explore', place, open, 0)
end

return M
