package agent

import rego.v1

programs := {"terraform", "kubectl"}

is_shell if input.tool_name == "Bash"

deny contains "history is shared" if {
	is_shell
	contains(input.tool_input.command, "git push")
	contains(input.tool_input.command, "--force")
}

deny contains message if {
	is_shell
	command := object.get(input.tool_input, "command", "")
	some program in programs
	startswith(command, program)
	not endswith(command, "--help")
	message := sprintf("%s is for people", [program])
}

deny contains "releases come from CI" if input.tool_input.command in ["npm publish", "cargo publish"]
