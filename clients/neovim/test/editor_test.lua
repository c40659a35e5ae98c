-- Run by scripts/test-packages, in a copy of test-workspaces/editors with the plug-in loaded.
local TIMEOUT_MS = 120000

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  if not vim.wait(TIMEOUT_MS, holds, 10) then
    vim.print(vim.b.vigil_status, vim.diagnostic.get(), vim.fn.getqflist())
    error('timed out waiting for ' .. what, 2)
  end
end

---@param label string
local function await_status(label)
  await(label, function()
    return require('vigil').status() == label
  end)
end

---@param expected any
---@param actual any
local function assert_equal(expected, actual)
  if not vim.deep_equal(expected, actual) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

---@param fault { file: string, after: integer, text: string, rule: string, squiggle: string, first_step: integer }
local function type_walk_and_undo(fault)
  vim.cmd.edit(fault.file)
  await_status('Vigil: no findings')
  vim.cmd(('normal! %dGo%s'):format(fault.after, fault.text))
  await_status('Vigil: 1 finding')
  local found = vim.diagnostic.get(0)[1]
  assert_equal({ fault.rule, fault.after }, { found.code, found.lnum })
  assert_equal(fault.squiggle, vim.fn.getline('.'):sub(found.col + 1, found.end_col))
  local page = vim.uri_to_fname(found.user_data.lsp.codeDescription.href)
  assert(vim.uv.fs_stat(page), page .. ' is not installed')

  vim.cmd.VigilPath()
  await('the path', function()
    return #vim.fn.getqflist() > 1
  end)
  local visited = { vim.fn.line('.') }
  for _ = 2, #vim.fn.getqflist() do
    vim.cmd('silent cnext')
    table.insert(visited, vim.fn.line('.'))
  end
  assert_equal(fault.first_step, visited[1])
  assert(vim.list_contains(visited, fault.after + 1), vim.inspect(visited))

  vim.cmd('silent undo')
  await_status('Vigil: no findings')
  assert_equal({}, vim.diagnostic.get(0))
  await('the path to go', function()
    return #vim.fn.getqflist() == 0
  end)
  vim.cmd.cclose()
end

---@param file string
---@param text string
local function expect_error_in(file, text)
  vim.cmd.edit(file)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { text })
  await('an error in ' .. file, function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) > 0
  end)
  vim.cmd('bwipeout!')
end

local passed = 0

---@param name string
---@param run function
local function test(name, run)
  run()
  passed = passed + 1
  io.write('ok: ', name, '\n')
end

test('a fault in C', function()
  type_walk_and_undo({
    file = 'account.c',
    after = 18,
    text = '/* 🔒 é */ amount = balance_of(account);',
    rule = 'double-lock',
    squiggle = 'balance_of(account)',
    first_step = 16,
  })
end)

test('a fault in Java', function()
  type_walk_and_undo({
    file = 'Account.java',
    after = 9,
    text = 'if (amount < 0) return;',
    rule = 'lock-held-at-return',
    squiggle = 'return;',
    first_step = 9,
  })
end)

local proofs = dofile(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/proofs.lua')

test('verdicts and invariants', function()
  proofs.verdicts_and_invariants(await)
end)

test('a list reversal, broken and mended', function()
  proofs.broken_reversal(await, 'reverse.c', 5)
  proofs.broken_reversal(await, 'Node.java', 4)
end)

test('errors in settings, monitors and specs', function()
  expect_error_in('vigil.json', '{ "version": 1, "no such setting": true }')
  expect_error_in('new.monitor.json', '{}')
  expect_error_in('new.spec', 'vigil }{')
end)

test('marks and suppression', function()
  local folder = vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2))
  dofile(folder .. '/marks.lua')(await, assert_equal)
end)

test('other files are left alone', function()
  for _, file in ipairs({ 'package.json', 'main.cpp' }) do
    vim.cmd.edit(file)
    vim.wait(100)
    assert_equal({}, vim.lsp.get_clients({ bufnr = 0 }))
  end
end)

test('the health check and the schemas', function()
  for _, schema in ipairs(require('vigil').json_schemas()) do
    assert(vim.uv.fs_stat(vim.uri_to_fname(schema.url)), schema.url)
  end
  vim.cmd('silent checkhealth vigil')
  local report = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
  assert(report:find('running for') and not report:find('ERROR'), report)
end)

test('the status settles when the server stops', function()
  vim.cmd.buffer('account.c')
  vim.lsp.enable('vigil', false)
  await_status('Vigil: stopped')
end)

io.write(('neovim: %d passed, 0 failed\n'):format(passed))
