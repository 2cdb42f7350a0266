// The path explorer shows what `rcg explain` answered for each agent and target. It decides nothing itself.
const SUGGESTED_TARGETS = 6;
const targetNumbers = new Map([...report.alike, ...report.targets.map((path, i) => [path, i])]);
const explorer = {
  path: html("input", {
    list: "paths",
    placeholder: "Any file",
    spellcheck: "false",
    autocomplete: "off",
    oninput: drawExplorer,
  }),
  agent: html(
    "select",
    { onchange: drawExplorer },
    report.agents.map(({ name, title }) => html("option", { value: name }, title)),
  ),
  answer: html("div", { class: "stack" }),
};

const entryOf = (entry) => (typeof entry === "number" ? { rule: entry, standing: "in_force" } : entry);
const shellWord = (word) => (/^[\w./@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const staleAt = (rule) => report.stale.filter((stale) => stale.a?.rule === rule);
const fileName = (loading) => html("b", {}, report.files[loading.file].path);

function ruleRow({ rule: index, standing, why, winners = [] }) {
  const rule = report.rules[index];
  const verdict = (tone, text) => html("p", { class: `verdict ${tone}` }, prose(text));
  return html(
    "div",
    { class: `row ${standing}` },
    html("span", { class: "place" }, `${rule.line}`),
    html(
      "div",
      {},
      html("p", { class: "text" }, ruleText(rule)),
      staleAt(index).map(({ message }) => verdict("look", `Stale: ${message}`)),
      standing === "disputed" && verdict("blocks", "Disputed"),
      standing === "set_aside" && verdict("hint", `Set aside: ${why}`),
      winners.map((winner) =>
        verdict(
          "look",
          `${winner.partial ? "Partly overridden" : "Overridden"} by ${placeOf(report.rules[winner.rule])}: ${winner.why}`,
        ),
      ),
    ),
    headingOf(rule),
    ageOf(rule.written),
  );
}

function loadedFile(loading, isRanked) {
  const entries = loading.rules.map(entryOf).sort((a, b) => report.rules[a.rule].line - report.rules[b.rule].line);
  const staleCount = entries.filter((entry) => staleAt(entry.rule).length > 0).length;
  const tally = (standing, tone) => {
    const count = entries.filter((entry) => entry.standing === standing).length;
    return count > 0 && tag(tone, `${count} ${standing.replace("_", " ")}`);
  };
  return html(
    "details",
    { class: "loaded" },
    html(
      "summary",
      {},
      isRanked && loading.rank && tag("", `rank ${loading.rank}`),
      fileName(loading),
      html("span", { class: "soft" }, prose(loading.why)),
      html(
        "span",
        { class: "tallies" },
        tally("disputed", "blocks"),
        staleCount > 0 && tag("look", `${staleCount} stale`),
        tally("overridden", "look"),
        tally("set_aside", "hint"),
        tally("in_force", "good"),
        entries.length === 0 && tag("", "no rules"),
      ),
    ),
    paged(entries, 200, ruleRow),
  );
}

function otherFiles(loadings, what) {
  const rowOf = (loading) =>
    html("p", { class: "row plain" }, fileName(loading), html("span", { class: "soft" }, prose(loading.why)));
  return (
    loadings.length > 0 &&
    html(
      "details",
      {},
      html("summary", { class: "soft" }, `${counted(loadings.length, "file")} ${what}`),
      paged(loadings, 50, rowOf),
    )
  );
}

// Pairs of rules that cannot both be followed, with what settles each.
function contests(answer, loaded) {
  const pairOf = (tone, verdict, a, b, mark) =>
    html(
      "div",
      { class: `contest stack ${tone}` },
      html("p", { class: "verdict" }, verdict),
      html("div", { class: "pair" }, quoteOf({ rule: a, copies: [] }, mark), quoteOf({ rule: b, copies: [] })),
    );
  const overrides = loaded
    .flatMap((loading) => loading.rules)
    .flatMap(({ rule, winners = [] }) =>
      winners.map((winner) => [
        "good",
        `The first rule wins${winner.partial ? " where it applies" : ""}: ${winner.why}.`,
        winner.rule,
        rule,
        "wins",
      ]),
    );
  const disputes = answer.disputes.map(({ a, b, type, tone }) => [
    tone,
    type === "constitution_conflict"
      ? "A rule goes against the constitution, which none may override."
      : "Nothing says which rule wins.",
    a,
    b,
  ]);
  const all = [...overrides, ...disputes];
  return [
    html(
      "h3",
      {},
      all.length === 0
        ? "No two of their rules conflict"
        : `What wins: ${overrides.length} of ${counted(all.length, "conflict")} settled`,
    ),
    paged(all, 4, (contest) => pairOf(...contest)),
  ];
}

function drawExplorer() {
  const path = explorer.path.value.trim().replace(/^\.\//, "");
  const agent = report.agents.find(({ name }) => name === explorer.agent.value);
  const command = html(
    "code",
    {},
    `rcg explain${path && ` --target=${shellWord(path)}`}${agent.name && ` --agent=${agent.name}`}`,
  );
  if (!targetNumbers.has(path)) {
    return put(
      explorer.answer,
      html(
        "p",
        { class: "empty" },
        "This report has no answer for that path. Choose one from the list, or run ",
        command,
      ),
    );
  }
  const target = report.targets[targetNumbers.get(path)];
  const answer = agent.answers[targetNumbers.get(path)];
  const having = (presence) =>
    answer.loadings.map((i) => report.loadings[i]).filter((loading) => loading.presence === presence);
  const loaded = having("loaded").sort((a, b) => (a.rank ?? 1e9) - (b.rank ?? 1e9));
  const isRanked = loaded.some((loading) => loading.rank > 1);
  put(
    explorer.answer,
    target !== path &&
      html(
        "p",
        { class: "empty" },
        "This is the answer for ",
        html("code", {}, target),
        ", which loads the same rule files. A rule's own words may tell the two apart: ",
        command,
        " is exact.",
      ),
    html(
      "div",
      { class: "bar" },
      html(
        "h3",
        {},
        loaded.length === 0 ? "No rule file loads by itself" : `What loads: ${counted(loaded.length, "file")}`,
      ),
      isRanked && soft("The highest rank is first."),
      agent.precedence && soft(`${agent.title}: `, prose(agent.precedence)),
    ),
    html(
      "div",
      { class: "stack files" },
      paged(loaded, 25, (loading) => loadedFile(loading, isRanked)),
      otherFiles(having("on_demand"), "on demand"),
      otherFiles(having("not_loaded"), "for other paths"),
    ),
    loaded.length > 0 && contests(answer, loaded),
  );
}

// Keeps the chosen agent if it is among `agents`.
function explore(path, agents) {
  explorer.path.value = path;
  if (agents && !agents.includes(explorer.agent.value)) explorer.agent.value = "";
  drawExplorer();
  if (agents) document.getElementById("explorer").scrollIntoView();
}

function explorerSection() {
  const suggestion = (path) => html("button", { class: "toggle", onclick: () => explore(path) }, path || "Any file");
  // Rule files are seldom what an agent works on.
  const suggested = report.targets.filter((target) => !report.files.some(({ path }) => path === target));
  explore(suggested[1] ?? "");
  return section(
    "explorer",
    "Path explorer",
    soft("What an agent is told when it works on a file."),
    html(
      "div",
      { class: "question" },
      html("label", {}, "File", explorer.path),
      html("label", {}, "Agent", explorer.agent),
    ),
    html(
      "datalist",
      { id: "paths" },
      [...targetNumbers.keys()].sort().map((path) => path && html("option", { value: path })),
    ),
    html("div", { class: "bar suggestions" }, suggested.slice(0, SUGGESTED_TARGETS + 1).map(suggestion)),
    explorer.answer,
  );
}
