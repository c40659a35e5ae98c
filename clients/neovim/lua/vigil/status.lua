local M = {}

---@class vigil.FileStatus
---@field uri string
---@field state 'analysing'|'done'|'skipped'|'excluded'|'stopped'
---@field message string
---@field findings integer
---@field problems integer

---@param buffer integer
---@param status table
local function set(buffer, status)
  vim.b[buffer].vigil_status = status
  vim.api.nvim_exec_autocmds('User', { pattern = 'VigilStatus', data = { buffer = buffer } })
  vim.cmd.redrawstatus({ bang = true })
end

---@param number integer
---@param noun string
---@return string
local function count(number, noun)
  return ('%s %s%s'):format(number == 0 and 'no' or number, noun, number == 1 and '' or 's')
end

---@param status vigil.FileStatus
---@param client_id integer
function M.update(status, client_id)
  set(vim.uri_to_bufnr(status.uri), vim.tbl_extend('error', status, { client_id = client_id }))
end

---@param client_id integer
function M.server_stopped(client_id)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local status = vim.b[buffer].vigil_status
    if status and status.client_id == client_id then
      set(buffer, { state = 'stopped', message = 'the server is not running; see :VigilLog' })
    end
  end
end

---@param buffer integer
---@return string
function M.label(buffer)
  ---@type vigil.FileStatus?
  local status = vim.b[buffer].vigil_status
  if not status then
    return ''
  elseif status.state == 'done' then
    local doubt = status.problems > 0 and ', ' .. count(status.problems, 'problem') or ''
    return 'Vigil: ' .. count(status.findings, 'finding') .. doubt
  end
  return 'Vigil: ' .. (status.state == 'skipped' and 'cannot analyse' or status.state)
end

---@param buffer integer
---@return string
function M.explain(buffer)
  ---@type vigil.FileStatus?
  local status = vim.b[buffer].vigil_status
  return 'Vigil: '
    .. (status and status.message or 'this file has no status; see :checkhealth vigil')
end

return M
