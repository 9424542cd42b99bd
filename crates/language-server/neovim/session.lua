-- Drives the server through Neovim's own client, set up by the lines of the manual:
--   nvim --clean -l session.lua PATH/TO/docs/editors.md
local manual = table.concat(vim.fn.readfile(arg[1]), "\n")
assert(load(manual:match("```lua\n(.-)```")))()

local folder = vim.fn.tempname() .. " é"
vim.fn.mkdir(folder .. "/parts", "p")
vim.fn.writefile({ "include parts/door.fatima", "character Ann", "  Age(Ann) = 9" }, folder .. "/main.fatima")
vim.fn.writefile({ "scene Door", "  Ann: 😀 Ann is [[Agee(Ann)]]." }, folder .. "/parts/door.fatima")
vim.cmd.edit(vim.fn.fnameescape(folder .. "/parts/door.fatima"))

local function await(what, is_so)
  assert(vim.wait(30000, is_so), what .. ": " .. vim.inspect({ vim.fn.getline(1, "$"), vim.diagnostic.get() }))
end
local function await_line(number, text)
  await(text, function() return vim.fn.getline(number) == text end)
end

await("a finding", function() return #vim.diagnostic.get(0) == 1 end)
vim.fn.search("Agee")
vim.lsp.buf.code_action({ apply = true })
await_line(2, "  Ann: 😀 Ann is [[Age(Ann)]].")
await("no findings", function() return #vim.diagnostic.get(0) == 0 end)

await("a colour", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(0, 1, 2) or {})[1]
  return token ~= nil and token.type == "class"
end)

vim.fn.search("Ann)")
vim.lsp.buf.rename("Bea")
await_line(2, "  Bea: 😀 Ann is [[Age(Bea)]].")

vim.fn.append(2, "  go   Do")
vim.fn.cursor(3, 9)
local position = vim.lsp.util.make_position_params(0, "utf-16")
local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/completion", position, 30000))
vim.lsp.util.apply_text_edits({ reply.result.items[1].textEdit }, vim.fn.bufnr(), "utf-16")
vim.lsp.buf.format({ timeout_ms = 30000 })
await_line(3, "  go Door")

-- The main file has been renamed in, and is not yet saved.
vim.fn.cursor(2, 3)
vim.lsp.buf.definition()
await("the definition", function() return vim.fn.getline(".") == "character Bea" end)
print("Neovim " .. tostring(vim.version()) .. ": findings, a fix, colours, rename, completion, formatting and a definition\n")
