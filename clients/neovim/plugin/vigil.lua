if vim.fn.has('nvim-0.11') == 0 then
  return
end

vim.filetype.add({ extension = { attestor = 'attestor' } })
vim.lsp.enable('vigil')

-- Not in on_attach, which the user's own configuration would replace.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('vigil', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'vigil' then
      require('vigil.lenses').enable(event.buf)
    end
  end,
})

vim.api.nvim_create_user_command('VigilExplore', function()
  require('vigil.explorer').show()
end, { desc = 'Show the heaps of the function at the cursor in a browser' })

vim.api.nvim_create_user_command('VigilPath', function()
  require('vigil.path').show()
end, { desc = 'Put the path to the finding on this line in the quickfix list' })

vim.api.nvim_create_user_command('VigilStatus', function()
  vim.api.nvim_echo({ { require('vigil.status').explain(0) } }, false, {})
end, { desc = 'Say where the analysis of this file stands' })

vim.api.nvim_create_user_command('VigilLog', function()
  require('vigil.log').open()
end, { desc = "Open the server's log" })

vim.api.nvim_create_user_command('VigilProject', function(call)
  require('vigil.project').check(not call.bang)
end, { bang = true, desc = 'Check the files that are not open too; with !, stop' })
