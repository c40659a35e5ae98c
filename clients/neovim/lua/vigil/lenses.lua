-- Neovim shows no lenses unless asked to, and before 0.12 does not keep them current.
local M = {}

---@param buffer integer
function M.enable(buffer)
  if vim.g.vigil_lenses ~= false and vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

---@param buffer integer
function M.refresh(buffer)
  if vim.g.vigil_lenses ~= false and not vim.lsp.codelens.enable then
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
end

---Neovim 0.12 takes a timer that has long since fired for a request still to come, and so would
---ignore every refresh after a buffer's first edit.
---@type lsp.Handler
function M.on_refresh(failure, params, context)
  local providers = vim.tbl_get(package.loaded, 'vim.lsp._capability', 'all', 'codelens', 'active')
  for _, provider in pairs(providers or {}) do
    if provider.timer and provider.timer:is_closing() then
      provider.timer = nil
    end
  end
  local standard = vim.lsp.handlers['workspace/codeLens/refresh']
  return standard and standard(failure, params, context) or vim.NIL
end

---What a click on a verdict does.
---@param place lsp.TextDocumentPositionParams
---@param client_id integer
function M.explain(place, client_id)
  local range = { start = place.position, ['end'] = place.position }
  local encoding = assert(vim.lsp.get_client_by_id(client_id)).offset_encoding
  vim.lsp.util.show_document({ uri = place.textDocument.uri, range = range }, encoding)
  vim.lsp.buf.hover()
end

return M
