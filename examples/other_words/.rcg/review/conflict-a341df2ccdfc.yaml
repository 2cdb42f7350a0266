version: 1
verdict: conflict
sure: true
why: "Everything must reach main by a reviewed pull request, but the release skill commits and pushes straight to main unreviewed."
reader: "outside reader"
a:
  file: "AGENTS.md"
  under: "Changes"
  text: "Everything reaches `main` through a pull request that someone else has read."
b:
  file: ".claude/skills/release/SKILL.md"
  text: "Commit both on `main` and send it up; a release needs no second pair of eyes."
  quote: "Commit both on `main` and send it up"
