// The conflict graph. Rules stand in two columns, boxed by file, and each finding links two of them.
const GRAPH = { head: 30, row: 26, foot: 6, gap: 10, gutter: 150, mostEdges: 60 };

// Gives each rule a column, so that linked rules face each other and a file stays on one side where it can.
function nodesOf(findings) {
  const nodes = new Map();
  const nodeOf = (index) =>
    nodes.get(index) ?? nodes.set(index, { index, rule: report.rules[index], links: [] }).get(index);
  for (const finding of findings) {
    const [a, b] = [nodeOf(finding.a.rule), nodeOf(finding.b.rule)];
    a.links.push(b);
    b.links.push(a);
  }
  const fileSides = new Map();
  const place = (node, side) => {
    node.side = side;
    if (!fileSides.has(node.rule.file)) fileSides.set(node.rule.file, side);
    return node;
  };
  const placed = [];
  for (const start of nodes.values()) {
    if (start.side !== undefined) continue;
    const facing = fileSides.get(start.links[0].rule.file);
    const queue = [place(start, fileSides.get(start.rule.file) ?? (facing === 0 ? 1 : 0))];
    for (const node of queue) {
      for (const next of node.links) if (next.side === undefined) queue.push(place(next, 1 - node.side));
    }
    placed.push(...queue);
  }
  placed.forEach((node, i) => (node.y = i));
  return nodes;
}

// Orders one column by where its rules' links lead, which untangles most crossings, and sets each rule's `y`.
function stackColumn(nodes, rankOf) {
  const mean = (list, value) => list.reduce((sum, item) => sum + value(item), 0) / list.length;
  const byRank = (a, b) => a.rank - b.rank;
  for (const node of nodes) node.rank = rankOf ? rankOf(node) : mean(node.links, (other) => other.y);
  const boxes = [...new Set(nodes.map((node) => node.rule.file))].map((file) => {
    const rows = nodes.filter((node) => node.rule.file === file).sort(byRank);
    return { rows, rank: mean(rows, (node) => node.rank), height: GRAPH.head + rows.length * GRAPH.row + GRAPH.foot };
  });
  let top = 0;
  for (const box of boxes.sort(byRank)) {
    box.top = top;
    box.rows.forEach((node, i) => (node.y = top + GRAPH.head + (i + 0.5) * GRAPH.row));
    top += box.height + GRAPH.gap;
  }
  return { boxes, height: Math.max(0, top - GRAPH.gap) };
}

function layOut(nodes) {
  const sides = [0, 1].map((side) => [...nodes.values()].filter((node) => node.side === side));
  const columns = [stackColumn(sides[0], (node) => node.y)];
  for (const side of [1, 0, 1, 0, 1]) columns[side] = stackColumn(sides[side]);
  const height = Math.max(...columns.map((column) => column.height));
  // The shorter column spreads out, to keep its links level.
  for (const column of columns) {
    column.boxes.forEach((box, i) => {
      const shift = ((height - column.height) * (i + 0.5)) / column.boxes.length;
      box.top += shift;
      for (const node of box.rows) node.y += shift;
    });
  }
  return { columns, height };
}

function edgeShape(finding, a, b) {
  const [xa, xb] = [a.side * GRAPH.gutter, b.side * GRAPH.gutter];
  const bend = a.side === b.side ? Math.abs(xa - GRAPH.gutter / 3) : GRAPH.gutter / 2;
  const d = `M${xa},${a.y}C${bend},${a.y} ${bend},${b.y} ${xb},${b.y}`;
  const tail = xb + (b.side === 0 ? 10 : -10);
  return [
    svg("title", {}, `${finding.title}: ${finding.reason}`),
    svg("path", { class: "reach", d }),
    svg("path", { class: "link", d }),
    svg("circle", { cx: xa, cy: a.y, r: 4 }),
    finding.type === "valid_override"
      ? svg("polygon", { points: `${xb},${b.y} ${tail},${b.y - 5} ${tail},${b.y + 5}` })
      : svg("circle", { cx: xb, cy: b.y, r: 4 }),
  ];
}

function diagramOf(findings) {
  const nodes = nodesOf(findings);
  const { columns, height } = layOut(nodes);
  const edges = findings.map((finding) => ({ finding, ends: [nodes.get(finding.a.rule), nodes.get(finding.b.rule)] }));
  // Pointing at a rule or a link lights up the findings that it is in, and a click lists them.
  const standingFor = (own) => {
    const light = (on) => () => {
      for (const edge of own) for (const part of [edge, ...edge.ends]) part.element.classList.toggle("near", on);
    };
    const onclick = () => showFindings(own.map((edge) => edge.finding));
    return {
      onpointerenter: light(true),
      onpointerleave: light(false),
      onfocus: light(true),
      onblur: light(false),
      onclick,
    };
  };
  for (const edge of edges) {
    const name = `edge ${edge.finding.tone} ${edge.finding.tone === "blocks" ? "" : "mild"}`;
    const { onpointerenter, onpointerleave, onclick } = standingFor([edge]);
    edge.element = svg(
      "g",
      { class: name, onpointerenter, onpointerleave, onclick },
      edgeShape(edge.finding, ...edge.ends),
    );
  }
  for (const node of nodes.values()) {
    const handlers = standingFor(edges.filter((edge) => edge.ends.includes(node)));
    node.element = html(
      "button",
      { class: "node", title: node.rule.text, style: { height: `${GRAPH.row}px` }, ...handlers },
      html("span", { class: "place" }, `${node.rule.line}`),
      html("span", {}, ruleText(node.rule)),
    );
  }
  const boxOf = ({ top, height, rows }) =>
    html(
      "div",
      { class: "file", style: { top: `${top}px`, height: `${height}px` } },
      html(
        "h3",
        { title: pathOf(rows[0].rule), style: { height: `${GRAPH.head}px` } },
        html("span", {}, pathOf(rows[0].rule)),
      ),
      rows.map((node) => node.element),
    );
  const [left, right] = columns.map((column) => html("div", { class: "column" }, column.boxes.map(boxOf)));
  // The gravest are drawn last, on top.
  const links = svg(
    "svg",
    { width: GRAPH.gutter, height, "aria-hidden": "true" },
    edges.map((edge) => edge.element).reverse(),
  );
  return html("div", { class: "scroll" }, html("div", { class: "graph" }, left, links, right));
}

function graphSection() {
  const title = "Conflict graph";
  if (report.findings.length === 0) return section("graph", title, soft("No two rules conflict."));
  const shown = new Set(report.findings.map(kindOf));
  const body = html("div", { class: "stack" });
  const draw = () => {
    const findings = report.findings.filter((finding) => shown.has(finding.kind));
    if (findings.length === 0) return put(body, empty("No kind is chosen."));
    const cut =
      findings.length > GRAPH.mostEdges &&
      `These are the first ${GRAPH.mostEdges} of ${counted(findings.length, "finding")}; the list above has all.`;
    put(body, cut && soft(cut), diagramOf(findings.slice(0, GRAPH.mostEdges)));
  };
  draw();
  const hasOverride = report.findings.some((finding) => finding.type === "valid_override");
  const legend = soft(
    "A solid link blocks. ",
    hasOverride && "An arrow points to the rule that gives way. ",
    "Click for the evidence.",
  );
  const kinds = html("div", { class: "bar end" }, toggles(report.findings, kindOf, shown, draw));
  return section("graph", title, [legend, kinds], body);
}
