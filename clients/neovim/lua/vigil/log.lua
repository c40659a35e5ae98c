local M = {}

local MAX_LINES = 2000

---@type integer?
local log_buffer

---@return integer
local function buffer()
  if not (log_buffer and vim.api.nvim_buf_is_loaded(log_buffer)) then
    log_buffer = vim.api.nvim_create_buf(false, true)
    vim.bo[log_buffer].undolevels = -1
    local heading = "Vigil's log. What the server prints if it crashes is in "
    vim.api.nvim_buf_set_lines(log_buffer, 0, -1, true, { heading .. vim.lsp.log.get_filename() })
  end
  return log_buffer
end

---@param message string
function M.append(message)
  local log = buffer()
  vim.api.nvim_buf_set_lines(log, -1, -1, true, vim.split(os.date('%X ') .. message, '\r?\n'))
  local excess = vim.api.nvim_buf_line_count(log) - MAX_LINES
  if excess > 0 then
    vim.api.nvim_buf_set_lines(log, 1, 1 + excess, true, {})
  end
end

function M.open()
  vim.api.nvim_open_win(buffer(), true, { split = 'below', height = 12 })
end

return M
