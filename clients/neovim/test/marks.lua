-- Marks one of several like findings, edits the mark, and asks the command line at each stage.
local SOURCE = [[
#include <pthread.h>
extern pthread_mutex_t queue;
int push(int full) { pthread_mutex_lock(&queue); if (full) return -1; return pthread_mutex_unlock(&queue); }
int pop(int none) { pthread_mutex_lock(&queue); if (none) return -1; return pthread_mutex_unlock(&queue); }
int peek(int none) { pthread_mutex_lock(&queue); if (none) return -1; return pthread_mutex_unlock(&queue); }
void other(void) { pthread_mutex_lock(&queue); pthread_mutex_lock(&queue); pthread_mutex_unlock(&queue); }]]

---@param findings table[]
---@param line fun(finding: table): integer
---@return integer[]
local function sorted_lines(findings, line)
  local lines = vim.tbl_map(line, findings)
  table.sort(lines)
  return lines
end

---@return integer[]
local function on_the_command_line()
  local command = { require('vigil.paths').server(), 'check', 'like.c', '--format', 'json' }
  return sorted_lines(vim.json.decode(vim.system(command):wait().stdout).findings, function(finding)
    return finding.line
  end)
end

---Picks a code action from the menu, as a person does.
---@param line integer
---@param title string
local function choose(line, title)
  vim.cmd.buffer('like.c')
  vim.fn.cursor(line, 1)
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.ui.select = function(items, options, on_choice)
    on_choice(assert(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end)))
  end
  vim.lsp.buf.code_action()
end

---@param await fun(what: string, holds: fun(): boolean)
---@param assert_equal fun(expected: any, actual: any)
return function(await, assert_equal)
  vim.fn.writefile(vim.split(SOURCE, '\n'), 'like.c')
  vim.cmd.edit('like.c')
  local source = vim.api.nvim_get_current_buf()

  ---@param lines integer[]
  local function expect(lines)
    await('findings on lines ' .. vim.inspect(lines), function()
      local errors = vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR })
      return vim.deep_equal(
        lines,
        sorted_lines(errors, function(diagnostic)
          return diagnostic.lnum + 1
        end)
      )
    end)
    assert_equal(lines, on_the_command_line())
  end

  expect({ 3, 4, 5, 6 })
  choose(4, 'and all like it, as a false positive')
  expect({ 6 })

  choose(3, 'Edit the mark')
  await('the mark to open', function()
    return vim.fs.basename(vim.api.nvim_buf_get_name(0)) == 'lock-held-at-return-pop.json'
  end)
  vim.cmd([[silent %s/"where": \[/&{ "attribute": "function", "values": ["pop"] },/]])
  vim.cmd('silent write')
  expect({ 3, 5, 6 })

  choose(4, 'Delete the mark')
  expect({ 3, 4, 5, 6 })

  choose(6, 'Suppress double-lock')
  await('the comment', function()
    return vim.fn.getline(6):find('vigil-ignore double-lock', 1, true) ~= nil
  end)
  vim.cmd('silent write')
  expect({ 3, 4, 5 })
end
