-- Verdicts, invariants and shapes. Part of editor_test.lua, which passes its helpers.
local M = {}

---@param line integer counted from 1
---@return string
local function lenses_on(line)
  local titles = {}
  for _, found in ipairs(vim.lsp.codelens.get({ bufnr = 0 })) do
    if found.lens.range.start.line == line - 1 then
      table.insert(titles, found.lens.command.title)
    end
  end
  return table.concat(titles, ' | ')
end

---@param await fun(what: string, holds: fun(): boolean)
---@param line integer
---@param pattern string
local function await_lens(await, line, pattern)
  await(('a lens on line %d like %s'):format(line, pattern), function()
    return lenses_on(line):find(pattern) ~= nil
  end)
end

---@param await fun(what: string, holds: fun(): boolean)
---@param word string a pattern, at whose first match the cursor is put
---@return string
local function hover(await, word)
  await('the analysis', function()
    return vim.b.vigil_status.state == 'done'
  end)
  vim.cmd('normal! gg')
  assert(vim.fn.search(word) > 0, word)
  vim.lsp.buf.hover()
  await('a hover on ' .. word, function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  vim.b.lsp_floating_preview = nil
  return table.concat(lines, '\n')
end

---@param text string
---@param part string
local function assert_has(text, part)
  assert(text:find(part, 1, true), ('no %s in:\n%s'):format(part, text))
end

---@param await fun(what: string, holds: fun(): boolean)
function M.verdicts_and_invariants(await)
  vim.cmd.edit('twice.c')
  await_lens(await, 3, '^safe if \\valid')
  assert_has(hover(await, 'first'), '\\valid_read(values)')
  assert_has(hover(await, [[\<for\>]]), 'sum == 2 * i')

  vim.lsp.buf.code_action({
    filter = function(action)
      return vim.startswith(action.title, 'Insert loop invariant')
    end,
    apply = true,
  })
  await('the comment', function()
    return vim.fn.getline(10):find('^  /[/*]@ loop invariant') ~= nil
  end)
  vim.cmd('silent undo')
end

---@param await fun(what: string, holds: fun(): boolean)
---@param file string
---@param formula_line integer
function M.broken_reversal(await, file, formula_line)
  vim.cmd.edit(file)
  await_lens(await, formula_line, '^satisfied')
  assert_has(hover(await, [[done = \zslist]]), 'list is ')

  vim.cmd([[silent %s/next = done/next = list/]])
  await_lens(await, formula_line, '^violated')
  await('the violation', function()
    return vim.iter(vim.diagnostic.get(0)):any(function(found)
      return found.code == 'ltl-violation'
    end)
  end)

  local open, page = vim.ui.open, nil
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.open = function(path)
    page = path
  end
  vim.api.nvim_win_set_cursor(0, { formula_line, 0 })
  vim.lsp.codelens.run()
  await('the explorer', function()
    return page ~= nil
  end)
  vim.ui.open = open
  local packed = table.concat(vim.fn.readfile(assert(page))):match('"application/gzip">(.-)<')
  local heaps = vim.system({ 'gzip', '-d' }, { stdin = vim.base64.decode(packed) }):wait().stdout
  assert_has(assert(heaps), 'next = list')

  vim.cmd('silent undo')
  await_lens(await, formula_line, '^satisfied')
  await('the violation to go', function()
    return #vim.diagnostic.get(0) == 0
  end)
end

return M
