// The scripts of this folder are joined into one module, this one first.

const data = JSON.parse(document.getElementById("report-data").textContent);
const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-US");

// Strings become text nodes, so the corpus's text is never read as markup.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const command = (...parts) => ["skewlens", ...parts, data.where].filter(Boolean).join(" ");
