if vim.fn.has('nvim-0.11') == 0 then
  return
end

vim.lsp.enable('vigil')

vim.api.nvim_create_user_command('VigilPath', function()
  require('vigil.path').show()
end, { desc = 'Put the path to the finding on this line in the quickfix list' })

vim.api.nvim_create_user_command('VigilStatus', function()
  vim.api.nvim_echo({ { require('vigil.status').explain(0) } }, false, {})
end, { desc = 'Say where the analysis of this file stands' })

vim.api.nvim_create_user_command('VigilLog', function()
  require('vigil.log').open()
end, { desc = "Open the server's log" })
