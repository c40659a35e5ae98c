local M = {}

---A few words for the status line; empty for a buffer that Vigil does not analyse.
---@param buffer? integer the current one by default
---@return string
function M.status(buffer)
  return require('vigil.status').label(buffer or 0)
end

---What a JSON language server's `json.schemas` setting needs to complete Vigil's files.
---@return { fileMatch: string[], url: string }[]
function M.json_schemas()
  local schema = require('vigil.paths').schema
  return {
    { fileMatch = { 'vigil.json' }, url = vim.uri_from_fname(schema('settings')) },
    { fileMatch = { '*.monitor.json' }, url = vim.uri_from_fname(schema('monitor')) },
    { fileMatch = { '**/.vigil/marks/*.json' }, url = vim.uri_from_fname(schema('mark')) },
  }
end

return M
