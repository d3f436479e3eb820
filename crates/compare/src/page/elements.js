"use strict";

const byId = (id) => document.getElementById(id);
const { report, images } = JSON.parse(byId("data").textContent);
const reference = report.variants[0];
const NOTHING = "–";

// Strings become text nodes, so a name is never read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const span = (className, ...children) => element("span", className, ...children);
const fixed = (number, digits) => number?.toFixed(digits) ?? NOTHING;
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number ?? 0), 0);
const percent = (part, whole) => `${whole > 0 ? (100 * (part ?? 0)) / whole : 0}%`;

function fillTable(id, headings, rows) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const body = element("tbody", "", ...rows.map((cells) => row("td", cells)));
  byId(id).replaceChildren(element("thead", "", row("th", headings)), body);
  byId(id).hidden = rows.length === 0;
}

