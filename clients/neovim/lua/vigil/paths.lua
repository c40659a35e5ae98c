-- This plug-in lies in clients/neovim of a Vigil archive or checkout. Nothing here depends on the
-- working directory, so a workspace cannot choose what is run.
local M = {}

local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))
local home = vim.fs.normalize(vim.fs.dirname(this_file) .. '/../../../..')

---The launcher beside this plug-in, or else the one on the PATH.
---@return string
function M.server()
  local beside = home .. '/vigil'
  return vim.fn.executable(beside) == 1 and beside or 'vigil'
end

---@param name string
---@return string
function M.schema(name)
  local installed = home .. '/schemas'
  local folder = vim.uv.fs_stat(installed) and installed
    or home .. '/server/src/main/resources/schemas'
  return ('%s/%s.schema.json'):format(folder, name)
end

return M
