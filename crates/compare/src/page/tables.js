const isRendered = (variant) => variant.frame_ms !== null;
const sides = () => [span("a", "Reference"), span("b", "Variant")];

// A figure, and how far it is from the reference's.
function cost(variant, field, unit, digits) {
  const [value, base] = [variant[field], reference[field]];
  if (value === null) return NOTHING;
  const change = base ? Math.round(100 * (value / base - 1)) : 0;
  const note = change ? ` ${change > 0 ? "+" : "−"}${Math.abs(change)}%` : "";
  return span("", fixed(value / unit, digits), span("quiet", note));
}

function chooser(variant, index) {
  if (index === 0) return span("a", variant.name, span("quiet", " (reference)"));
  const input = Object.assign(element("input", ""), { type: "radio", name: "variant", value: index });
  input.checked = index === 1;
  return element("label", "", input, variant.name);
}

function verdict(variant) {
  const fails = (variant.range?.flip_worst ?? variant.flip_mean) > report.max_flip;
  return fails ? span("bad", "✗ fails") : span("good", "✓ passes");
}

function showVariants() {
  const measured = (cell) => (variant) => (variant === reference ? NOTHING : cell(variant));
  const ranged = report.variants.some((variant) => variant.range);
  const linear = report.variants.some((variant) => variant.linear_error !== null);
  const columns = [
    ["Variant", chooser],
    ["Frame, ms", (variant) => cost(variant, "frame_ms", 1, 2)],
    ["Memory, MiB", (variant) => cost(variant, "memory_bytes", 2 ** 20, 1)],
    [ranged ? "Last frame's FLIP" : "Mean FLIP", measured((variant) => fixed(variant.flip_mean, 4))],
    ranged && ["Worst frame's FLIP", measured((variant) => fixed(variant.range.flip_worst, 4))],
    linear && ["Linear error", measured((variant) => fixed(variant.linear_error, 4))],
    ["Largest difference", measured((variant) => `${variant.max_difference} / 255`)],
    ["First divergent target", (variant) => variant.first_divergent ?? NOTHING],
    report.max_flip !== null && [`Limit ${report.max_flip}`, measured(verdict)],
  ].filter(Boolean);
  const rows = report.variants.map((variant, index) => columns.map(([, cell]) => cell(variant, index)));
  fillTable("variants", columns.map(([heading]) => heading), rows);
}

// The keys of both maps, with each of the second's own after the key that precedes it there.
function mergedKeys(first, second) {
  const keys = [...first.keys()];
  let place = 0;
  for (const key of second.keys()) {
    if (!first.has(key)) keys.splice(place, 0, key);
    place = keys.indexOf(key) + 1;
  }
  return keys;
}

function differingRows(kind, variant, entriesOf) {
  const [ours, theirs] = [reference, variant].map((side) => new Map(entriesOf(side)));
  return mergedKeys(ours, theirs)
    .filter((name) => ours.get(name) !== theirs.get(name))
    .map((name) => [span("", span("quiet", `${kind} `), name), ours.get(name) ?? NOTHING, theirs.get(name) ?? NOTHING]);
}

// The shaders, defines and params of the passes that both sides run.
function sharedPassSettings(side, variant) {
  const runs = (other, name) => other.passes.some((pass) => pass.name === name);
  return side.passes
    .filter(({ name }) => runs(reference, name) && runs(variant, name))
    .flatMap(({ name, settings }) => Object.entries(settings).map(([key, value]) => [`${name}: ${key}`, value]));
}

function showDifferences(variant) {
  if (!isRendered(reference) || !isRendered(variant)) {
    byId("divergence").textContent = "A saved picture has no passes, values or targets to compare.";
    return fillTable("differences", [], []);
  }
  const rows = [
    ...differingRows("option", variant, (side) => Object.entries(side.options)),
    ...differingRows("param", variant, (side) => Object.entries(side.params)),
    ...differingRows("pass", variant, (side) => side.passes.map((pass) => [pass.name, "runs"])),
    ...differingRows("pass", variant, (side) => sharedPassSettings(side, variant)),
  ];
  const target = variant.first_divergent;
  byId("divergence").replaceChildren(
    target === null
      ? `No target that both have diverges in frame ${report.frame}.`
      : span("", "The first target that diverges is ", element("strong", "", target), "."),
    rows.length ? "" : " They have the same options, params, passes, shader files and defines.",
  );
  fillTable("differences", ["Name", ...sides()], rows);
}

function showPasses(variant) {
  const times = [reference, variant].map((side) => new Map(side.passes.map((pass) => [pass.name, pass.gpu_ms])));
  const longest = largest(times.flatMap((side) => [...side.values()]));
  const bar = (side, ms) => {
    const made = element("div", `bar ${side}`);
    made.style.width = percent(ms, longest);
    return made;
  };
  const rows = mergedKeys(...times).map((name) => {
    const [ours, theirs] = times.map((side) => side.get(name));
    return [name, fixed(ours, 3), fixed(theirs, 3), element("div", "", bar("a", ours), bar("b", theirs))];
  });
  fillTable("passes", ["Pass, ms a frame", ...sides(), ""], rows);
  byId("passes").rows[0].lastChild.className = "bars";
  byId("passes").closest("section").hidden = rows.length === 0;
}

function showRange({ range }) {
  byId("range").hidden = !range;
  if (!range) return;
  const top = Math.max(range.flip_worst, report.max_flip ?? 0);
  const bars = range.flips.map((flip, index) => {
    const frame = range.from + index;
    const bar = element("div", frame === range.worst_frame ? "frame worst" : "frame");
    bar.style.height = percent(flip, top);
    bar.title = `Frame ${frame}: ${fixed(flip, 4)}`;
    return bar;
  });
  const limit = element("div", "limit");
  limit.style.bottom = percent(report.max_flip, top);
  limit.hidden = report.max_flip === null;
  const summary =
    `Frames ${range.from} to ${report.frame}: ${fixed(range.flip_mean, 4)} on average, ` +
    `and ${fixed(range.flip_worst, 4)} at worst, in frame ${range.worst_frame}.`;
  byId("range-summary").textContent = summary + (limit.hidden ? "" : " The dashed line is the limit.");
  byId("chart").setAttribute("aria-label", summary);
  byId("chart").replaceChildren(...bars, limit);
}

