version: 1
verdict: conflict
sure: true
why: "When the cloud link is lost, the gateway keeps watering in one file and shuts every valve in the other."
reader: "outside reader"
a:
  file: "AGENTS.md"
  under: "Valves"
  text: "A gateway must keep watering on its last plan while the uplink is down."
  quote: "must keep watering on its last plan while the uplink is down"
b:
  file: "CLAUDE.md"
  under: "Habits"
  text: "When the collector loses contact with the cloud, it shuts every valve and waits."
  quote: "it shuts every valve and waits"
