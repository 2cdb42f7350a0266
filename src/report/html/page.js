// Puts the page together. This script is the last.
function pageHeader() {
  const open = report.findings.filter((finding) => !finding.accepted && finding.severity !== "info");
  const blocking = open.filter((finding) => finding.blocking).length;
  const tile = (label, value, remark, tone = "") =>
    html("div", { class: `tile ${tone}` }, soft(label), html("b", {}, value.toLocaleString("en")), soft(remark));
  const links = { history: "History", graph: "Graph", findings: "Findings", explorer: "Path explorer" };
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
      `Rule coherence · ${report.label}`,
      report.commit && [" ", html("code", {}, report.commit.slice(0, 7))],
      ` · ${report.verdict}`,
    ),
    html(
      "div",
      { class: "tiles" },
      tile("Blocking", blocking, `of ${counted(open.length, "open conflict")}`, blocking > 0 ? "fail" : ""),
      tile(
        "Coherence score",
        scoreText(report.score),
        report.min_score > 0 ? `the minimum is ${report.min_score}` : "no minimum is set",
        report.score < report.min_score ? "fail" : "",
      ),
      tile("Rules", report.rule_count, `in ${counted(report.file_count, "file")}`),
      tile("Agents", report.agents.filter((agent) => agent.name).length, "read these files"),
    ),
  );
}

function diagnosticsSection() {
  const rowOf = ({ level, file, line, message }) =>
    html(
      "div",
      { class: "row diagnostic" },
      tag(level, level),
      html("p", {}, file && html("span", { class: "place" }, `${file}${line > 0 ? `:${line}` : ""} `), prose(message)),
    );
  const groups = ["error", "warning", "note"].map((level) => {
    const own = report.diagnostics.filter((diagnostic) => diagnostic.level === level);
    return (
      own.length > 0 &&
      html(
        "details",
        { open: level !== "note" },
        html("summary", {}, counted(own.length, level)),
        paged(own, 50, rowOf),
      )
    );
  });
  return (
    report.diagnostics.length > 0 &&
    section("diagnostics", "Diagnostics", soft("What rcg noticed while it read the files."), groups)
  );
}

document.title = `${report.name}: rule coherence`;
put(
  document.querySelector("main"),
  pageHeader(),
  historySection(),
  graphSection(),
  findingsSection(),
  explorerSection(),
  diagnosticsSection(),
  html("footer", {}, `rcg ${report.version} · corpus tree ${report.corpus_tree}`),
);
