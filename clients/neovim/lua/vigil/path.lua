-- The path to a finding as a quickfix list, which follows edits and empties when the finding goes.
local M = {}

---@class vigil.Trace
---@field id string
---@field rule string
---@field function string
---@field message string
---@field steps { location: lsp.Location, message: string, depth: integer }[]

---@param buffer integer
---@param finding { id?: string, position?: fun(encoding: string): lsp.Position }
---@param use fun(trace: vigil.Trace?, items: vim.quickfix.entry[])
local function fetch(buffer, finding, use)
  local client = vim.lsp.get_clients({ name = 'vigil', bufnr = buffer })[1]
  if not client then
    use(nil, {})
    return
  end
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    id = finding.id,
    position = finding.position and finding.position(client.offset_encoding),
  }
  ---@param trace vigil.Trace?
  local function convert(_, trace)
    local items = {}
    -- One step at a time, because the conversion sorts what it is given.
    for index, step in ipairs(trace and trace.steps or {}) do
      items[index] = vim.lsp.util.locations_to_items({ step.location }, client.offset_encoding)[1]
      items[index].text = ('%d. %s%s'):format(index, ('  '):rep(step.depth), step.message)
    end
    use(trace, items)
  end
  -- Neovim's types know only the standard methods.
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('vigil/trace', params, convert, buffer)
end

---Shows the path to the finding on the cursor's line, and goes to its first step.
function M.show()
  local buffer = vim.api.nvim_get_current_buf()
  local function cursor(encoding)
    return vim.lsp.util.make_position_params(0, encoding).position
  end
  fetch(buffer, { position = cursor }, function(trace, items)
    if not trace then
      vim.api.nvim_echo({ { 'Vigil: no finding on this line' } }, false, {})
      return
    end
    vim.fn.setqflist({}, ' ', {
      title = ('%s in %s: %s'):format(trace.rule, trace['function'], trace.message),
      items = items,
      context = { vigil = { buffer = buffer, id = trace.id } },
    })
    vim.cmd('botright copen ' .. math.min(#items, 10))
    vim.cmd.cfirst()
  end)
end

function M.refresh()
  local list = vim.fn.getqflist({ id = 0, context = true })
  local shown = type(list.context) == 'table' and list.context.vigil
  if shown then
    fetch(shown.buffer, { id = shown.id }, function(_, items)
      local current = vim.fn.getqflist({ id = list.id, idx = 0 }).idx
      vim.fn.setqflist({}, 'r', { id = list.id, items = items, idx = math.min(current, #items) })
    end)
  end
end

return M
