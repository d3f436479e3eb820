vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.toml", "*.wgsl" },
  callback = function()
    vim.lsp.start({ name = "framewright", cmd = { "framewright", "lsp" }, root_dir = vim.fn.getcwd() })
  end,
})
