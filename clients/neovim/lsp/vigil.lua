local lenses = require('vigil.lenses')
local log = require('vigil.log')
local paths = require('vigil.paths')
local status = require('vigil.status')

-- The file's name decides, since these file types also cover C++ and other JSON.
local ANALYSED =
  vim.glob.to_lpeg('{*.c,*.i,*.h,*.java,vigil.json,*.monitor.json,*.spec,specs.json,*.attestor}')
local ROOT_MARKERS = { 'vigil.json', '.git', 'compile_commands.json', 'pom.xml' }

---@type vim.lsp.Config
return {
  cmd = { paths.server(), 'lsp' },
  filetypes = { 'c', 'cpp', 'java', 'json', 'spec', 'attestor' },
  root_dir = function(buffer, attach)
    if ANALYSED:match(vim.fs.basename(vim.api.nvim_buf_get_name(buffer)):lower()) then
      attach(vim.fs.root(buffer, ROOT_MARKERS))
    end
  end,
  -- A file in no project, such as a system header, is not worth a server of its own.
  reuse_client = function(client, config)
    return client.name == config.name
      and not client:is_stopped()
      and (config.root_dir == nil or config.root_dir == client.root_dir)
  end,
  capabilities = { experimental = { vigilStatus = true, vigilCommands = true } },
  commands = {
    ['vigil.explain'] = function(command, context)
      local place = command.arguments[1] --[[@as lsp.TextDocumentPositionParams]]
      lenses.explain(place, context.client_id)
    end,
    ['vigil.explore'] = function(command)
      local place = command.arguments[1] --[[@as lsp.TextDocumentPositionParams]]
      require('vigil.explorer').show(place)
    end,
  },
  handlers = {
    ['vigil/status'] = function(_, file_status, context)
      status.update(file_status, context.client_id)
      lenses.refresh(vim.uri_to_bufnr(file_status.uri))
      if file_status.state ~= 'analysing' then
        require('vigil.path').refresh()
      end
    end,
    ['workspace/codeLens/refresh'] = lenses.on_refresh,
    ['window/logMessage'] = function(_, entry)
      log.append(entry.message)
    end,
  },
  on_exit = function(code, _, client_id)
    vim.schedule(function()
      log.append(('the server exited with status %d'):format(code))
      status.server_stopped(client_id)
    end)
  end,
}
