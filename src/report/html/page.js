// Puts the page together. This script is the last.
function pageHeader() {
  const tile = (label, value, remark, tone = "") =>
    html("div", { class: `tile ${tone}` }, soft(label), html("b", {}, value.toLocaleString("en")), soft(remark));
  const tally = (label, tone) => {
    const own = matters.filter((matter) => matter.tone === tone);
    const countOf = (kind) => own.filter((matter) => matter.kind === kind).length;
    const kinds = [...new Set(own.map(kindOf))].map((kind) => kindText(countOf(kind), kind));
    return tile(label, own.length, kinds.join(", ") || "nothing", own.length > 0 ? tone : "");
  };
  const { costs } = report.loading;
  const [most, least] = [costs[0]?.total, costs.at(-1)?.total];
  const links = { findings: "Findings", agents: "Agents", explorer: "Explorer", history: "History", graph: "Graph" };
  return html(
    "header",
    {},
    html(
      "div",
      { class: "bar" },
      html("h1", {}, report.name),
      tag(report.status, report.status),
      html(
        "nav",
        { class: "end" },
        Object.entries(links).map(([id, title]) => html("a", { href: `#${id}` }, title)),
      ),
    ),
    soft(
      `${counted(report.rule_count, "rule")} in ${counted(report.file_count, "file")} · ${report.label}`,
      report.commit && [" ", html("code", {}, report.commit.slice(0, 7))],
      ` · ${report.verdict}`,
    ),
    html(
      "div",
      { class: "tiles" },
      tally("Blocks", "blocks"),
      tally("Worth a look", "look"),
      tile(
        "Readers' verdicts",
        report.verdict_count,
        report.unread > 0 ? `${counted(report.unread, "statement")} unread` : "nothing is unread",
      ),
      costs.length > 0 &&
        tile(
          "Tokens for every task",
          most,
          most > least ? `at most; ${least.toLocaleString("en")} at least` : "for each agent",
        ),
      tile(
        "Coherence score",
        scoreText(report.score),
        report.min_score > 0 ? `the minimum is ${report.min_score}` : "no minimum is set",
        report.score < report.min_score ? "fail" : "",
      ),
    ),
  );
}

function notesSection() {
  const groupOf = ({ title, items }) =>
    html("details", {}, html("summary", { class: "sentence" }, title), paged(items, 50, diagnosticRow));
  return (
    report.notes.length > 0 &&
    section("diagnostics", "Notes", soft("What else rcg noticed while it read the files."), report.notes.map(groupOf))
  );
}

document.title = `${report.name}: rule coherence`;
put(
  document.querySelector("main"),
  pageHeader(),
  findingsSection(),
  agentsSection(),
  explorerSection(),
  historySection(),
  graphSection(),
  notesSection(),
  html(
    "footer",
    {},
    report.as_of && `Ages count up to the newest commit, of ${report.as_of} · `,
    `rcg ${report.version} · corpus tree ${report.corpus_tree}`,
  ),
);
