// Which agent loads which file, when, and at what cost: the rows of `rcg agents`.
const tokensText = (tokens) => (tokens > 0 ? tokens.toLocaleString("en") : "–");
const numberCell = (tokens) => html("td", { class: "number" }, tokensText(tokens));
const headingCells = (name, ...titles) => titles.map((title) => html("th", { class: name, scope: "col" }, title));

function costTable(costs) {
  const most = Math.max(1, ...costs.map((cost) => cost.total));
  const part = (name, tokens) => html("span", { class: name, style: { width: `${(100 * tokens) / most}%` } });
  const rowOf = (cost) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, cost.titles.join(", ")),
      html(
        "td",
        { class: "meter" },
        html("div", {}, part("always", cost.always), part("described", cost.descriptions)),
      ),
      html("td", { class: "number" }, html("b", {}, tokensText(cost.total))),
      [cost.always, cost.descriptions, cost.by_path, cost.on_demand].map(numberCell),
    );
  const keyed = (name, title) => [html("span", { class: `key ${name}` }), title];
  return html(
    "table",
    { class: "costs" },
    html(
      "tr",
      {},
      headingCells("", "Tokens", ""),
      headingCells("number", "Every task", keyed("always", "Always"), keyed("described", "Descriptions")),
      headingCells("number", "By path", "On demand"),
    ),
    costs.map(rowOf),
  );
}

function loadTable({ agents, groups }) {
  const width = agents.length + 3;
  const markOf = (caveat) =>
    html("td", { class: "mark", title: caveat || false }, caveat !== undefined && (caveat ? "○" : "●"));
  const wide = (...children) => html("tr", {}, html("td", { colspan: width }, children));
  const rowOf = (row) => {
    const onclick = (event) => event.currentTarget.closest("tr").replaceWith(...rowsOf(row.members, 25));
    const how = row.members.length > 0 ? html("button", { class: "toggle", onclick }, row.how) : prose(row.how);
    const gap = row.how && row.members.length === 0 ? " · " : " ";
    return html(
      "tr",
      { class: "load" },
      html("th", { scope: "row" }, html("b", {}, row.name), gap, html("span", { class: "soft" }, how)),
      [row.description_tokens, row.tokens].map(numberCell),
      agents.map(({ name }) => markOf(row.agents[name])),
    );
  };
  const rowsOf = (rows, size) => {
    const rest = rows.slice(size);
    const onclick = (event) => event.currentTarget.closest("tr").replaceWith(...rowsOf(rest, 25));
    const more = wide(html("button", { class: "toggle", onclick }, `Show more (${rest.length} left)`));
    return [...rows.slice(0, size).map(rowOf), ...(rest.length > 0 ? [more] : [])];
  };
  return html(
    "table",
    { class: "loads" },
    html(
      "tr",
      {},
      headingCells("", "File"),
      headingCells("number", "Description", "Tokens"),
      headingCells("mark", ...agents.map(({ name }) => name)),
    ),
    groups.map(({ title, rows }) => [
      html("tr", { class: "group" }, html("th", { colspan: width }, title)),
      rowsOf(rows, 8),
    ]),
  );
}

function agentsSection() {
  const { loading } = report;
  const title = "Who loads what";
  const rowOf = ({ file, why }) =>
    html("p", { class: "row plain" }, html("b", {}, file), html("span", { class: "soft" }, prose(why)));
  const list = (items, what) =>
    items.length > 0 &&
    html(
      "details",
      { open: items.length <= 5 },
      html("summary", {}, `${counted(items.length, "file")} ${what}`),
      paged(items, 50, rowOf),
    );
  const tables = loading.costs.length > 0 && [
    html("div", { class: "scroll" }, costTable(loading.costs)),
    html("div", { class: "scroll" }, loadTable(loading)),
    soft("● loads it. ○ only in some products or cases, or unconfirmed: point at the mark to read which."),
  ];
  return section(
    "agents",
    title,
    soft(
      "Every task pays for what is always loaded, and for each skill's description. ",
      `A token is taken as ${loading.bytes_per_token} bytes.`,
    ),
    tables || empty("No agent loads a file."),
    list(loading.cuts, "cut off by a size cap"),
    list(loading.unloaded, "that no agent loads"),
  );
}
