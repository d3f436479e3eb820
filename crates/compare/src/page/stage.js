const chosen = (name) => document.querySelector(`input[name=${name}]:checked`)?.value;
const chosenVariant = () => report.variants[chosen("variant") ?? 0];

function showPictures() {
  const variant = chosenVariant();
  const worst = chosen("frame") === "worst" ? variant.range : null;
  const { image, error_map } = worst ?? variant;
  for (const view of ["wipe", "pair"]) {
    byId(`${view}-left`).src = images[worst?.reference_image ?? reference.image];
    byId(`${view}-right`).src = images[image];
  }
  byId("error-map").src = images[error_map ?? image];
  for (const mode of ["wipe", "pair", "error"]) byId(`${mode}-view`).hidden = mode !== chosen("mode");
  byId("frames").hidden = !variant.range;
  byId("worst-frame").textContent = `Worst frame, ${variant.range?.worst_frame}`;
  byId("last-frame").textContent = `Last frame, ${report.frame}`;
  byId("left-name").textContent = reference.name;
  byId("right-name").textContent = variant.name;
}

function showZoom() {
  const [width, height] = report.size;
  const zoom = Number(chosen("zoom"));
  const { style } = byId("pictures");
  style.setProperty("--aspect", width / height);
  style.setProperty("--zoomed", zoom ? `${width * zoom}px` : "");
  // Small pictures are enlarged to fit, and blurring them would hide what differs.
  style.setProperty("--sampling", zoom || width < 600 ? "pixelated" : "auto");
}

function showSplit() {
  byId("wipe").style.setProperty("--split", `${byId("slider").value}%`);
}

function showChoice() {
  const variant = chosenVariant();
  const alone = variant === reference;
  const others = alone ? [] : [span("quiet", " against "), span("b", variant.name)];
  byId("title").replaceChildren(span("a", reference.name), ...others);
  document.title = `${byId("title").textContent} · Framewright`;
  for (const id of ["modes", "divider", "slider", "right-name"]) byId(id).hidden = alone;
  showPictures();
  showZoom();
  showRange(variant);
  showDifferences(variant);
  showPasses(variant);
}

function scrollTogether(first, second) {
  first.addEventListener("scroll", () => second.scrollTo(first.scrollLeft, first.scrollTop));
  second.addEventListener("scroll", () => first.scrollTo(second.scrollLeft, second.scrollTop));
}

byId("setup").textContent = [report.size.join(" × "), `frame ${report.frame}`, report.adapter].filter(Boolean).join(" · ");
showVariants();
showChoice();
showSplit();
scrollTogether(...byId("pair-view").children);
byId("slider").addEventListener("input", showSplit);
document.addEventListener("change", ({ target }) => target.type === "radio" && showChoice());
