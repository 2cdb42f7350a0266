// All that asks for a decision, the surest and most actionable first; and then what has had one.
const MATTERS_PER_PAGE = 8;
const matters = [...report.findings, ...report.stale, ...report.troubles, ...report.dismissed].sort(
  (a, b) => a.order - b.order,
);
const kindOf = (matter) => matter.kind;
const findingsView = {
  shown: new Set(matters.map(kindOf)),
  words: "",
  only: null,
  list: html("div", { class: "stack" }),
};

// "7 months old", with the commit to be read by pointing at it.
function ageOf(number) {
  const commit = report.commits[number];
  if (!commit) return false;
  const title = commit.id && `${commit.id.slice(0, 7)} ${commit.date} ${commit.author}: ${commit.subject}`;
  return html("span", { class: "age", title: title || false }, commit.id ? `${commit.age} old` : "not committed yet");
}

function commitText(number) {
  const commit = report.commits[number];
  if (!commit.id) return "not committed yet";
  return [`${commit.date} (${commit.age} old), by `, html("code", {}, commit.id.slice(0, 7)), ` ${commit.subject}`];
}

function quoteOf(side, ...marks) {
  const rule = report.rules[side.rule];
  const copies = side.copies.map((copy) => placeOf(report.rules[copy]));
  return html(
    "blockquote",
    {},
    html(
      "p",
      { class: "source" },
      marks.map((mark) => mark && tag("good", mark)),
      html("span", { class: "place" }, placeOf(rule)),
      headingOf(rule),
      ageOf(rule.written),
    ),
    html("p", { class: "text" }, ruleText(rule)),
    copies.length > 0 && html("p", { class: "place text" }, `also at ${copies.join(", ")}`),
  );
}

const remark = (label, ...content) => [html("dt", {}, label), html("dd", {}, content)];
const plainRemark = ([label, text]) => [
  html("dt", {}, label),
  html("dd", { class: text.startsWith("`") ? "" : "sentence" }, prose(text)),
];

function verdictRemark({ dismissal, reader, why, sure, due, recorded }) {
  const said = dismissal ? "found them compatible" : sure ? "is sure that they conflict" : "suspects a conflict";
  const date = report.commits[recorded]?.date;
  const caveat = due && ", though a side has changed since";
  return remark("verdict", html("b", {}, reader), ` ${said}`, date && ` (${date})`, caveat, ": ", prose(why));
}

function cardOf(matter, tools, ...body) {
  const heading = [tag("", matter.label), html("h3", {}, matter.title)];
  return html(
    "article",
    { id: matter.id ? `finding-${matter.id}` : false, class: `finding stack ${matter.tone}` },
    html("div", { class: "bar" }, heading, html("span", { class: "end" }), tools),
    body,
  );
}

function pairCard(matter) {
  const onclick = () => explore(matter.witness, matter.agents);
  const marks = (side) => [
    side === "a" && matter.type === "valid_override" && "wins",
    matter.borne_out === side && "borne out",
  ];
  const advice = matter.remarks.filter(([label]) => label === "next");
  return cardOf(
    matter,
    [
      matter.witness && html("button", { class: "toggle", onclick }, "Explore a path"),
      html("span", { class: "place" }, matter.id),
    ],
    html("div", { class: "pair" }, quoteOf(matter.a, ...marks("a")), quoteOf(matter.b, ...marks("b"))),
    html(
      "dl",
      {},
      matter.verdicts.map(verdictRemark),
      matter.remarks.filter((each) => !advice.includes(each)).map(plainRemark),
      report.commits[matter.since] && remark("since", commitText(matter.since)),
      advice.map(plainRemark),
    ),
  );
}

function staleCard(matter) {
  const correctionOf = ({ was, replacement }) =>
    html("p", { class: "correction" }, html("del", {}, was), was && replacement && " → ", html("ins", {}, replacement));
  const { message, evidence, corrections } = matter;
  return cardOf(
    matter,
    html("span", { class: "place" }, matter.code),
    html(
      "div",
      { class: "pair" },
      matter.a ? quoteOf(matter.a) : html("blockquote", { class: "place" }, matter.place),
      html(
        "dl",
        {},
        plainRemark(["why", message]),
        !message.includes(evidence) && remark("evidence", html("span", { class: "place" }, evidence)),
        corrections.length > 0 &&
          remark("correction", corrections.map(correctionOf), html("code", {}, "rcg fix"), " applies it"),
      ),
    ),
  );
}

function diagnosticRow({ place, message }) {
  return html("p", { class: "said" }, place && html("span", { class: "place" }, `${place} `), prose(message));
}

function matterCard(matter) {
  if (!matter.items) return matter.b ? pairCard(matter) : staleCard(matter);
  return cardOf(matter, html("span", { class: "place" }, matter.code), paged(matter.items, 3, diagnosticRow));
}

function searchedText(matter) {
  const rules = [matter.a, matter.b]
    .flatMap((side) => (side ? [side.rule, ...side.copies] : []))
    .map((index) => report.rules[index]);
  const said = [matter, ...(matter.items ?? [])].flatMap(({ place, message }) => [place, message]);
  const readers = (matter.verdicts ?? []).map((verdict) => verdict.reader);
  return [matter.id, matter.title, said, readers, rules.map((rule) => [rule.text, placeOf(rule)])]
    .flat(2)
    .join(" ")
    .toLowerCase();
}

function drawFindings() {
  const { shown, words, only, list } = findingsView;
  const chosen = only ?? matters.filter((matter) => shown.has(matter.kind) && searchedText(matter).includes(words));
  put(
    list,
    only &&
      html(
        "p",
        { class: "bar soft" },
        `${only.length} of ${matters.length}`,
        html("button", { class: "toggle", onclick: () => filterFindings() }, "Show all"),
      ),
    chosen.length === 0 ? empty("Nothing matches.") : paged(chosen, MATTERS_PER_PAGE, matterCard),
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
  if (matters.length === 0) return section("findings", "Findings", soft("There are none."));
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
    html("div", { class: "bar end" }, toggles(matters, kindOf, findingsView.shown, filterFindings), search),
    findingsView.list,
  );
}
