-- Every prefix of a pipeline, and then of a shader, gets an answer to everything.
for _, name in ipairs({ "pipelines/glow.toml", "shaders/show.wgsl" }) do
  editor.open(name)
  local whole, offered = editor.text(), 0
  local letters = vim.str_utfindex(whole)
  for count = 1, letters do
    local typed = whole:sub(1, vim.str_byteindex(whole, count))
    editor.set_text(typed)
    editor.move_to(#typed)
    offered = offered + math.min(#editor.labels(), 1)
    for _, feature in ipairs({ "hover", "definition", "references" }) do
      editor.equal(select(2, editor.ask(feature)), nil)
    end
    editor.await(function() return true end)
  end
  assert(offered > letters / 2, ("%s: offers at only %d of %d letters"):format(name, offered, letters))
  editor.await_clean()
end
