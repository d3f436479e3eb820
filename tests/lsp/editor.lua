-- Drives the server through Neovim's own client. Files are saved with CRLF before they are opened.

local editor = { published = {} }
local PATIENCE_MS = 20000

local client = vim.lsp.get_client_by_id(vim.lsp.start_client({
  cmd = { vim.env.FRAMEWRIGHT, "lsp" },
  root_dir = vim.fn.getcwd(),
  flags = { debounce_text_changes = 0 },
  handlers = {
    ["textDocument/publishDiagnostics"] = function(_, result)
      editor.published[vim.uri_to_fname(result.uri)] = result
    end,
  },
}))
assert(vim.wait(PATIENCE_MS, function() return client.initialized end))
vim.o.hidden = true
vim.o.swapfile = false

function editor.open(name)
  vim.cmd("edit " .. name)
  vim.bo.fileformat = "dos"
  vim.fn.mkdir(vim.fn.expand("%:h"), "p")
  vim.cmd("silent write")
  vim.lsp.buf_attach_client(0, client.id)
end

function editor.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

function editor.set_text(text)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text, "\n", true))
end

function editor.move_to(offset)
  local lines = vim.split(editor.text():sub(1, offset), "\n", true)
  vim.o.virtualedit = "onemore"
  vim.api.nvim_win_set_cursor(0, { #lines, #lines[#lines] })
end

-- Puts the cursor where `marked` has a bar.
function editor.go(marked)
  local start = assert(editor.text():find(marked:gsub("|", ""), 1, true), marked)
  editor.move_to(start + marked:find("|", 1, true) - 2)
end

-- The new text may have a bar for the cursor.
function editor.replace(old, new)
  local text = editor.text()
  local start, last = text:find(old, 1, true)
  assert(start, old)
  editor.set_text(text:sub(1, start - 1) .. new:gsub("|", "") .. text:sub(last + 1))
  editor.move_to(start + (new:find("|", 1, true) or 1) - 2)
end

-- Returns the result, and any refusal.
function editor.ask(feature, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), more or {})
  local answer = assert(client.request_sync("textDocument/" .. feature, params, PATIENCE_MS, 0))
  return answer.result, answer.err and answer.err.message
end

function editor.labels()
  return vim.tbl_map(function(item) return item.label end, assert(editor.ask("completion")))
end

local function quoted(uri, range)
  local buffer = vim.uri_to_bufnr(uri)
  vim.fn.bufload(buffer)
  local line = vim.api.nvim_buf_get_lines(buffer, range.start.line, range.start.line + 1, false)[1] or ""
  local first = vim.str_byteindex(line, range.start.character, true)
  return line:sub(first + 1, vim.str_byteindex(line, range["end"].character, true))
end

-- Each as `file:line:text`, sorted.
function editor.places(feature)
  local places = vim.tbl_map(function(place)
    local name = vim.fn.fnamemodify(vim.uri_to_fname(place.uri), ":t")
    return ("%s:%d:%s"):format(name, place.range.start.line + 1, quoted(place.uri, place.range))
  end, assert(editor.ask(feature)))
  table.sort(places)
  return table.concat(places, " ")
end

-- Waits until the diagnostics of the current text of a file, as `text: message`, pass a test.
function editor.await(test, name)
  local path, said = vim.fn.fnamemodify(name or vim.fn.expand("%"), ":p"), nil
  local passes = vim.wait(PATIENCE_MS, function()
    local last = editor.published[path]
    if not last or (last.version and last.version ~= vim.lsp.util.buf_versions[vim.fn.bufnr(path)]) then
      return false
    end
    said = table.concat(vim.tbl_map(function(it)
      return quoted(last.uri, vim.tbl_extend("force", it.range, it.range["end"].line > it.range.start.line and { ["end"] = it.range.start } or {})) .. ": " .. it.message
    end, last.diagnostics), "\n")
    return test(said)
  end, 1)
  assert(passes, ("%s has: %s"):format(path, said))
end

function editor.await_fault(words, name)
  editor.await(function(said) return said:find(words, 1, true) ~= nil end, name)
end

function editor.await_clean(name)
  editor.await(function(said) return said == "" end, name)
end

function editor.rename(name)
  local edit, refusal = editor.ask("rename", { newName = name })
  if edit then
    vim.lsp.util.apply_workspace_edit(edit, "utf-16")
  end
  return refusal
end

function editor.equal(found, wanted)
  assert(vim.deep_equal(found, wanted), ("found %s, not %s"):format(vim.inspect(found), vim.inspect(wanted)))
end

function editor.holds(text, part)
  assert((text or ""):find(part, 1, true), ("%s lacks %s"):format(text, part))
end

-- Runs a script, and ends Neovim with the status that it has earned.
function editor.run(script)
  local ok, why = xpcall(dofile, debug.traceback, script)
  io.stderr:write(ok and "" or why)
  client.stop()
  vim.cmd(ok and "qall!" or "cquit!")
end

return editor
