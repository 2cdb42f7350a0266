version: 1
verdict: conflict
sure: true
why: "Only the collector may talk to valves, yet the dashboard button commands a valve directly."
reader: "outside reader"
a:
  file: "AGENTS.md"
  under: "Valves"
  text: "Only the collector talks to the valves."
b:
  file: ".cursor/rules/dashboard.mdc"
  text: "The \"Water now\" button sends its command straight to the valve, to save the round trip."
  quote: "sends its command straight to the valve"
