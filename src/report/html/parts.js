// What the sections share. The scripts are joined into one module, this one first.
// Text reaches the page only as text nodes: nothing here parses markup, and the page's policy forbids it.
const report = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  return put(node, children);
}

// Replaces the children, leaving out what a failed condition gives.
function put(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
// Rounded down, so that only a flawless corpus shows 1.000.
const scoreText = (score) => (Math.floor(score * 1000 + 1e-6) / 1000).toFixed(3);
const pathOf = (rule) => report.files[rule.file].path;
const placeOf = (rule) => `${pathOf(rule)}:${rule.line}`;
const tag = (tone, text) => html("span", { class: `tag ${tone}` }, text);
const soft = (...children) => html("p", { class: "soft" }, children);
const empty = (text) => html("p", { class: "empty" }, text);
const headingOf = ({ section }) => html("span", { class: "heading", title: section }, section.split(" > ").at(-1));
// "2 conflicts", but "2 accepted".
const kindText = (count, kind) =>
  ["accepted", "dismissed", "not upheld"].includes(kind) ? `${count} ${kind}` : counted(count, kind);

// Shows `code` as code and **bold** as bold. Other Markdown stays as it was typed.
function prose(text) {
  return text.split(/(`[^`]+`|(?<![\w/*])\*\*\w[^*`/]*\*\*(?![\w/*]))/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return piece[0] === "`" ? html("code", {}, piece.slice(1, -1)) : html("b", {}, piece.slice(2, -2));
  });
}

// Under a heading such as "Never", a ban reads like an order, so it gets a mark.
function ruleText({ text, modality }) {
  const mark = { MUST_NOT: "must not", SHOULD_NOT: "should not" }[modality];
  const isPlain = /\b(never|not?|avoid|cannot)\b|n['’]t\b/i.test(text);
  return [mark && !isPlain && [tag("ban", mark), " "], prose(text)];
}

function section(id, title, aside, ...children) {
  const head = html("div", { class: "bar" }, html("h2", {}, title), aside);
  return html("section", { id, class: "stack" }, head, children);
}

// One button for each kind among the items. They add to and take from the set `shown`.
function toggles(items, kindOf, shown, changed) {
  const kinds = [...new Set(items.map(kindOf))];
  return kinds.map((kind) => {
    const onclick = (event) => {
      if (!shown.delete(kind)) shown.add(kind);
      event.currentTarget.setAttribute("aria-pressed", shown.has(kind));
      changed();
    };
    const text = kindText(items.filter((item) => kindOf(item) === kind).length, kind);
    return kinds.length > 1 && html("button", { class: "toggle", "aria-pressed": `${shown.has(kind)}`, onclick }, text);
  });
}

// The first `size` items, and a button for the next.
function paged(items, size, render) {
  const rest = items.slice(size);
  const onclick = (event) => event.currentTarget.replaceWith(...paged(rest, size, render));
  const more = html("button", { class: "button", onclick }, `Show more (${rest.length.toLocaleString("en")} left)`);
  return [...items.slice(0, size).map(render), ...(rest.length > 0 ? [more] : [])];
}
