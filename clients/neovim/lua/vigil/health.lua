local M = {}

local START_TIMEOUT_MS = 60000

local function check_server()
  local command = vim.lsp.config.vigil.cmd
  if type(command) ~= 'table' then
    return vim.health.info('the server is started by a function of yours')
  elseif vim.fn.executable(command[1]) == 0 then
    return vim.health.error(command[1] .. ' was not found', {
      "Put Vigil's folder on the PATH, or set vim.lsp.config('vigil', { cmd = { path, 'lsp' } }).",
    })
  end
  local result = vim.system({ command[1], '--version' }, { text = true }):wait(START_TIMEOUT_MS)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), command[1]))
  else
    vim.health.error(('%s does not run: %s'):format(command[1], vim.trim(result.stderr or '')))
  end
end

function M.check()
  vim.health.start('Vigil')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or newer is needed')
  end
  check_server()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'vigil' })) do
    vim.health.ok('running for ' .. (client.root_dir or 'files outside any project'))
    for buffer in pairs(client.attached_buffers) do
      local file = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.')
      vim.health.info(file .. ': ' .. require('vigil.status').explain(buffer))
    end
  end
end

return M
