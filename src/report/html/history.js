// Coherence over time: one point for each commit that changed the rules.
const CHART = { height: 190, left: 42, right: 10, top: 8, bottom: 24 };

function commitDetails(point) {
  const changes = Object.entries(point.rules).filter(([, count]) => count > 0);
  const delta =
    Math.abs(point.delta) >= 0.0005 && ` (${point.delta > 0 ? "+" : "−"}${Math.abs(point.delta).toFixed(3)})`;
  return [
    html("h3", {}, point.subject),
    point.commit &&
      soft(html("span", { class: "place" }, point.commit.slice(0, 7)), ` · ${point.date} · ${point.author}`),
    html("p", {}, "Score ", html("b", {}, scoreText(point.score)), delta, ` with ${counted(point.rule_count, "rule")}`),
    changes.length > 0 && soft(`Rules: ${changes.map(([kind, count]) => `${count} ${kind}`).join(", ")}`),
    point.introduced > 0 &&
      html("p", { class: "toned blocks" }, `Introduced ${counted(point.introduced, "conflict")}`),
    point.resolved > 0 && html("p", { class: "toned good" }, `Resolved ${counted(point.resolved, "conflict")}`),
  ];
}

// Most scores are close to 1, so the axis ends at a round number below the lowest.
function axisFloor(points) {
  const lowest = points.reduce((least, point) => Math.min(least, point.score), 1);
  return [0.98, 0.96, 0.92, 0.8, 0.6, 0.2].find((floor) => floor < lowest) ?? 0;
}

function chartOf(points, width) {
  const floor = axisFloor(points);
  const [left, right, base] = [CHART.left, width - CHART.right, CHART.height - CHART.bottom];
  const step = (right - left) / points.length;
  const x = (i) => left + (i + 0.5) * step;
  const y = (score) => CHART.top + ((1 - score) / (1 - floor)) * (base - CHART.top);
  const level = (name, score) => svg("line", { class: name, x1: left, x2: right, y1: y(score), y2: y(score) });
  const curve = `M${x(0)},${y(points[0].score)}${points.map((point, i) => `H${x(i)}V${y(point.score)}`).join("")}H${right}`;
  const dateEvery = Math.ceil(110 / step);
  const dot = (point, i) => {
    const tone = point.introduced > 0 ? "blocks" : point.resolved > 0 ? "good" : "";
    return (tone || step >= 8) && svg("circle", { class: tone, cx: x(i), cy: y(point.score), r: tone ? 5.5 : 3.5 });
  };
  const date = (point, i) =>
    (points.length - 1 - i) % dateEvery === 0 &&
    x(i) > left + 10 &&
    svg("text", { x: Math.min(x(i), width - 32), y: base + 18, "text-anchor": "middle" }, point.date ?? "now");
  const parts = [
    [0, 1, 2, 3, 4]
      .map((i) => floor + (i * (1 - floor)) / 4)
      .map((score) => [
        level("grid", score),
        svg("text", { x: left - 8, y: y(score) + 4, "text-anchor": "end" }, score.toFixed(floor > 0.97 ? 3 : 2)),
      ]),
    report.min_score > floor && [
      level("floor", report.min_score),
      svg("text", { x: left + 4, y: y(report.min_score) + 14 }, "minimum"),
    ],
    svg("path", { class: "area", d: `${curve}V${base}H${x(0)}Z` }),
    svg("path", { class: "curve", d: curve }),
    points.map(dot),
    points.map(date),
  ];
  return { parts, x, y, indexAt: (offset) => Math.floor((offset - left) / step) };
}

function historySection() {
  const points = report.history;
  const title = "Coherence over time";
  if (points.length === 0) return section("history", title, soft(report.history_note));

  const details = html("div", { class: "commit stack", "aria-live": "polite" });
  const cursor = svg("circle", { class: "cursor", r: 9 });
  let chart;
  let chosen = points.findLastIndex((point) => point.introduced > 0);
  if (chosen < 0) chosen = points.length - 1;
  const choose = (index) => {
    chosen = Math.max(0, Math.min(points.length - 1, index));
    fill(cursor, { cx: chart.x(chosen), cy: chart.y(points[chosen].score) }, []);
    put(details, commitDetails(points[chosen]));
  };
  const point = (event) => choose(chart.indexAt(event.clientX - canvas.getBoundingClientRect().left));
  const canvas = svg("svg", {
    role: "img",
    tabindex: 0,
    "aria-label": "The score at each commit. The left and right arrow keys choose one.",
    onpointermove: point,
    onpointerdown: point,
    onkeydown: (event) => choose(chosen + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)),
  });
  const frame = html("div", {}, canvas);
  new ResizeObserver(() => {
    chart = chartOf(points, frame.clientWidth);
    put(canvas, chart.parts, cursor);
    choose(chosen);
  }).observe(frame);

  const legend = html(
    "p",
    { class: "bar end soft" },
    html("span", {}, html("span", { class: "toned blocks" }, "●"), " introduced a conflict"),
    html("span", {}, html("span", { class: "toned good" }, "●"), " resolved one"),
  );
  return section(
    "history",
    title,
    [soft(report.history_note), legend],
    html("div", { class: "history" }, frame, details),
  );
}
