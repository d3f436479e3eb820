local function create(name, text)
  editor.open(name)
  editor.set_text(text)
  vim.cmd("silent write")
end

local fill = [[
struct Params { level: f32 }
var<uniform> params: Params;
@fragment fn main() -> @location(0) vec4f {
#ifdef FANCY
    let extra = 1.0;
#endif
    return vec4(params.level);
}]]
create("shaders/plain_a.wgsl", fill)
create("shaders/plain_b.wgsl", fill)
create("pipelines/picked.toml", [[
output = "color"
options.look = { default = "a", choices = ["a", "b"] }
params.level = 0.5
targets.color.format = "rgba8unorm"
passes.fill = { shader = "plain_{look}.wgsl", write = "color", defines.FANCY = true }]])
editor.go("params.le|vel")
editor.holds(editor.places("references"), "plain_a.wgsl:7:level plain_b.wgsl:1:level")
editor.go("options.lo|ok")
editor.holds(editor.rename("true"), "not a name")
editor.open("shaders/plain_b.wgsl")
editor.replace("= 1.0", "= absent")
editor.await_fault("absent: ")

create("scenes/windy.toml", 'materials.leaf = { shader = "leaf.wgsl", reach = 1, params = { sway = 0.4 } }')
create("shaders/leaf.wgsl", [[
#import framewright::mesh::MeshPoint
struct Leaf { sway: f32 }
var<storage> materials: array<Leaf>;
fn displace(point: MeshPoint) -> MeshPoint {
    var moved = point;
    moved.position.x += materials[point.material].sway;
    return moved;
}]])
editor.go("fn dis|place")
editor.holds(editor.rename("bend"), "by that name")
editor.go("{ sw|ay")
editor.equal(editor.rename("lean"), nil)
vim.cmd("silent wall")
editor.open("scenes/windy.toml")
editor.holds(editor.text(), "{ lean = 0.4 }")

for name, text in pairs({ ["book.toml"] = "[output.html]\nfold = true", ["ruff.toml"] = 'include = ["*.py"]' }) do
  create(name, text)
  editor.move_to(2)
  editor.equal(editor.ask("hover"), nil)
end
