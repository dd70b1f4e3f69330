-- Uses the language server from Neovim. .ci/editor runs this in an empty folder, with neonforth on the PATH.

local function want(what, got, wanted)
  if not vim.deep_equal(got, wanted) then
    error(("%s: got %s, want %s"):format(what, vim.inspect(got), vim.inspect(wanted)), 2)
  end
  io.stdout:write("ok  ", what, "\n")
end

local function eventually(what, get, wanted)
  vim.wait(20000, function() return vim.deep_equal(get(), wanted) end, 10)
  want(what, get(), wanted)
end

-- The manual's lines are for version 0.11 on. Debian has an older one.
local function configure()
  if vim.lsp.config then
    local page = table.concat(vim.fn.readfile(vim.env.MANUAL), "\n")
    return assert(loadstring(page:match("```lua\n(.-)```")))()
  end
  local id = vim.lsp.start_client({ cmd = { "neonforth", "--lsp" }, root_dir = vim.fn.getcwd() })
  vim.api.nvim_create_autocmd("BufReadPost", { callback = function(event) vim.lsp.buf_attach_client(event.buf, id) end })
end

local function client()
  local found = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
  return found and found.initialized and vim.lsp.buf_is_attached(0, found.id) and found or nil
end

local function edit(name)
  vim.cmd("hide edit " .. name)
  eventually("the server takes " .. name, function() return client() ~= nil end, true)
end

-- Each is the marked text, by Neovim's own conversion of the columns, and the start of the message.
local function diagnostics(name)
  return function()
    local buffer = vim.fn.bufnr(name)
    return vim.tbl_map(function(d)
      local line = vim.api.nvim_buf_get_lines(buffer, d.lnum, d.lnum + 1, true)[1]
      return line:sub(d.col + 1, d.end_col) .. " | " .. d.message:match("^[^,]*")
    end, vim.diagnostic.get(buffer))
  end
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.context = { includeDeclaration = false, triggerKind = 1 }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 20000)))
  return assert(answer.result, vim.inspect(answer))
end

local function each(field, list)
  return vim.tbl_map(function(item) return item[field] end, list)
end

local function place()
  return vim.fn.expand("%:t") .. " " .. vim.fn.getline("."):sub(vim.fn.col(".")):match("%S+")
end

local function test()
  vim.fn.writefile({
    [[: square ( n -- n*n )  dup * ;  \ Multiply a number by itself.]],
    [[include tile.nf]],
    [[3 Tile patio]],
    [[.( é𝄞 ) area: patio .]],
  }, "main.nf")
  vim.fn.writefile({
    [[:class Tile  Var side]],
    [[  :m classinit: ( n -- )  put: side ;m]],
    [[  :m area: ( -- n )  ( é𝄞 ) get: side square ;m]],
    [[  :m grow: ( -- )  1 ;m]],
    [[;class]],
  }, "tile.nf")
  configure()

  edit("tile.nf")
  eventually("a part of a program", diagnostics("tile.nf"), { ":m grow: | Tile grow: takes 0 cells and leaves 1 cell" })
  vim.cmd([[4s/1 ;m/1 +: side ;m]])
  eventually("an unsaved mend", diagnostics("tile.nf"), {})
  go_to("square")
  want("hover", ask("hover").contents.value, "```forth\nsquare ( n -- n*n )\n```\nMultiply a number by itself.")
  want("outline", each("name", ask("documentSymbol")[1].children), { "side", "classinit:", "area:", "grow:" })
  go_to([[get: \zsside]])
  want("references", each("col", vim.lsp.util.locations_to_items(ask("references"), "utf-16")), { 32, 38, 25 })

  edit("main.nf")
  go_to("area:")
  vim.lsp.buf.definition()
  eventually("definition", place, "tile.nf area:")

  edit("main.nf")
  vim.fn.append("$", { ": spin  begin again ;  spin", ".( é𝄞 ) gro patio" })
  local stopped = "spin | the check stopped running the program at spin"
  eventually("an error after an endless loop", diagnostics("main.nf"), { "gro | undefined word gro", stopped })
  go_to([[gro\zs patio]])
  local items = ask("completion")
  want("completion", each("label", items), { "grow:" })
  vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.fn.bufnr("%"), "utf-16")
  want("the completed line", vim.fn.getline("$"), ".( é𝄞 ) grow: patio")
  eventually("no error after that", diagnostics("main.nf"), { stopped })

  local data = ask("semanticTokens/full").data
  want("the first two tokens", { unpack(data, 1, 10) }, { 0, 0, 1, 1, 4, 0, 2, 6, 0, 1 })
  if vim.lsp.semantic_tokens then
    eventually("highlighting", function()
      return each("type", vim.lsp.semantic_tokens.get_at_pos(0, 3, #".( é𝄞 ) ") or {})
    end, { "method" })
  end
end

local passed, failure = xpcall(test, debug.traceback)
if not passed then
  io.stderr:write(failure, "\n")
end
vim.cmd(passed and "qall!" or "cquit!")
