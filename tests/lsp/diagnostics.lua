editor.open("pipelines/glow.toml")
editor.await_clean()
editor.replace('source = "hdr"', '"😀" = "color", source = "hrd"')
editor.await_fault('"hrd": ')
editor.await_fault("did you mean `hdr`")
editor.replace('"😀" = "color", source = "hrd"', 'source = "hdr"')
editor.await_clean()

-- A shader is checked with its pass's wiring, and what it breaks there is shown there.
editor.open("shaders/show.wgsl")
editor.replace("var source: texture_2d<f32>", "var source: texture_2d<f32>; const é: f32 = nothing")
editor.await_fault("nothing: ")
editor.replace("; const é: f32 = nothing", "")
editor.replace("time: f32", "time: f32, tiem: f32")
editor.await_fault("there is no `tiem`")
editor.replace(", tiem: f32", "")
editor.await_clean()

-- This code needs a def, in a pass that is switched off.
editor.open("shaders/soften.wgsl")
editor.replace("reach = 2", "reach = wide_reach")
editor.await_fault("wide_reach: ")

editor.open("scenes/room.toml")
editor.replace('material = "brass"', 'material = "bras"')
editor.await_fault("did you mean `brass`")
vim.cmd("bdelete!")
editor.await_clean("scenes/room.toml")
