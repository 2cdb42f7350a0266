// The findings with their evidence.
const FINDINGS_PER_PAGE = 10;
const findingsView = { shown: new Set(TONES), words: "", only: null, list: html("div", { class: "stack" }) };

function quoteOf(side, mark) {
  const rule = report.rules[side.rule];
  const copies = side.copies.map((copy) => placeOf(report.rules[copy]));
  return html(
    "blockquote",
    {},
    html(
      "p",
      { class: "source" },
      mark && tag("good", mark),
      html("span", { class: "place" }, placeOf(rule)),
      headingOf(rule),
    ),
    html("p", { class: "text" }, ruleText(rule)),
    copies.length > 0 && html("p", { class: "place text" }, `also at ${copies.join(", ")}`),
  );
}

function findingCard(finding) {
  const origin = report.history[finding.origin];
  const remarks = [...finding.remarks];
  if (origin)
    remarks.splice(-1, 0, [
      "since",
      origin.commit ? `\`${origin.commit.slice(0, 7)}\` ${origin.subject} (${origin.date})` : "not committed yet",
    ]);
  return html(
    "article",
    { id: `finding-${finding.id}`, class: `finding stack ${toneOf(finding)}` },
    html(
      "div",
      { class: "bar" },
      tag("", toneOf(finding)),
      html("h3", {}, finding.title),
      finding.blocking && html("span", { class: "toned" }, "blocking"),
      finding.witness &&
        html(
          "button",
          { class: "toggle end", onclick: () => explore(finding.witness, finding.agents) },
          "Explore a path",
        ),
      html("span", { class: "place" }, finding.id),
    ),
    html("div", { class: "pair" }, quoteOf(finding.a, finding.type === "valid_override" && "wins"), quoteOf(finding.b)),
    html(
      "dl",
      {},
      remarks.map(([label, text]) => [
        html("dt", {}, label),
        html("dd", { class: text.startsWith("`") ? "" : "sentence" }, prose(text)),
      ]),
    ),
  );
}

function drawFindings() {
  const { shown, words, only, list } = findingsView;
  const textOf = (finding) => {
    const rules = [finding.a, finding.b]
      .flatMap((side) => [side.rule, ...side.copies])
      .map((index) => report.rules[index]);
    return [finding.id, finding.title, ...rules.flatMap((rule) => [rule.text, placeOf(rule)])].join(" ").toLowerCase();
  };
  const findings =
    only ?? report.findings.filter((finding) => shown.has(toneOf(finding)) && textOf(finding).includes(words));
  put(
    list,
    only &&
      html(
        "p",
        { class: "bar soft" },
        `${only.length} of ${counted(report.findings.length, "finding")}`,
        html("button", { class: "toggle", onclick: () => filterFindings() }, "Show all"),
      ),
    findings.length === 0 ? empty("No finding matches.") : paged(findings, FINDINGS_PER_PAGE, findingCard),
  );
}

function filterFindings(words = findingsView.words) {
  Object.assign(findingsView, { words, only: null });
  drawFindings();
}

function showFindings(findings) {
  findingsView.only = findings;
  drawFindings();
  document.getElementById("findings").scrollIntoView();
}

function findingsSection() {
  if (report.findings.length === 0) return section("findings", "Findings", soft("There are none."));
  const oninput = (event) => filterFindings(event.target.value.trim().toLowerCase());
  const search = html("input", {
    type: "search",
    placeholder: "Filter by text or file",
    "aria-label": "Filter the findings",
    oninput,
  });
  drawFindings();
  return section(
    "findings",
    "Findings",
    html("div", { class: "bar end" }, toneToggles(findingsView.shown, filterFindings), search),
    findingsView.list,
  );
}
