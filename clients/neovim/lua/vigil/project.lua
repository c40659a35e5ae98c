-- Findings in the files that are not open.
local M = {}

---@param on boolean
function M.check(on)
  local clients = vim.lsp.get_clients({ name = 'vigil' })
  if #clients == 0 then
    vim.api.nvim_echo({ { 'Vigil: open a file of the project first' } }, false, {})
  end
  for _, client in ipairs(clients) do
    client:exec_cmd({
      title = 'Vigil',
      command = on and 'vigil.project.check' or 'vigil.project.clear',
    })
  end
end

return M
