permit (principal, action, resource);

@id("history-is-shared")
forbid (principal is Agent, action == Action::"shell", resource)
when { context.command like "*git push*" && context.command like "*--force*" };

forbid (principal, action in [Action::"shell"], resource)
when { context has command && (context.command like "terraform*" || context.command like "kubectl*") }
unless { context.command like "*--help" };

// Releases come from CI.
forbid (principal, action, resource)
when { ["npm publish", "cargo publish"].contains(context.command) };
