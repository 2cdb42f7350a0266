#include "agent/session.hpp"

// The payloads are those that the vendors document. tests/integration/agents.sh runs two of the agents themselves.
namespace rcg::e2e {
namespace {

TEST(AgentPayload, EachAgentIsAnsweredInItsOwnDialect) {
  const std::string patch = R"("*** Begin Patch\n*** Add File: CLAUDE.md\n+x\n*** End Patch")";
  const json common = R"({"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "TEXT"}})"_json;
  const json copilot{{"additionalContext", "TEXT"}};
  const std::vector<std::pair<std::string, json>> cases{
      {R"({"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": {"file_path": "CLAUDE.md"}})", common},
      {R"({"hook_event_name": "PostToolUse", "tool_name": "apply_patch", "tool_input": {"command": )" + patch + "}}",
       common},
      {R"({"hookEventName": "PostToolUse", "tool_name": "editFiles", "tool_input": {"files": ["CLAUDE.md"]}})", common},
      {R"({"hookEventName": "PostToolUse", "tool_name": "multi_replace_string_in_file",
           "tool_input": {"replacements": [{"filePath": "CLAUDE.md"}]}})",
       common},
      {R"({"hook_event_name": "AfterTool", "tool_name": "write_file", "tool_input": {"file_path": "CLAUDE.md"}})",
       R"({"hookSpecificOutput": {"hookEventName": "AfterTool", "additionalContext": "TEXT"}})"_json},
      {R"({"hook_event_name": "postToolUse", "cursor_version": "2", "tool_name": "Write",
           "tool_input": {"file_path": "CLAUDE.md"}})",
       {{"additional_context", "TEXT"}}},
      {R"({"toolName": "create", "toolArgs": "{\"path\": \"CLAUDE.md\"}"})", copilot},
      {R"({"toolName": "apply_patch", "toolArgs": )" + patch + "}", copilot},
      {R"({"toolName": "bash", "toolArgs": {"command": "cp a ./CLAUDE.md"}})", copilot},
      {R"({"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {"path": "CLAUDE.md"},
           "tool_result": {}})",
       copilot}};
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  git.write("CLAUDE.md", kNever);
  const TempFolder elsewhere;
  for (const auto& [text, shape] : cases) {
    json payload = json::parse(text);
    payload["session_id"] = text;
    if (payload.contains("cursor_version")) {
      payload["workspace_roots"] = {git.path()};
    } else {
      payload["cwd"] = git.path();
    }
    json reply = json::parse(call_hook(elsewhere, payload.dump()).out).flatten();
    for (json& value : reply) {
      if (testing::Value(value.get<std::string>(), TellsOfTheLockfile())) value = "TEXT";
    }
    EXPECT_EQ(reply.unflatten(), shape) << text;
  }
}

TEST(AgentPayload, TwoConfigurationsThatCallAtOnceSayItOnce) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  git.write("CLAUDE.md", kNever);
  git.write(".git/a", R"({"sessionId": "s", "toolName": "create", "toolArgs": {"path": "CLAUDE.md"}})");
  git.write(".git/b", R"({"session_id": "s", "tool_name": "Write", "tool_input": {"path": "CLAUDE.md"}})");
  const std::string said =
      harness::run({"sh", "-c", R"(for f in a b a b; do "$0" hook agent <.git/$f & done; wait)", RCG_BINARY},
                   git.path())
          .out;
  EXPECT_THAT(said, HasSubstr("Contradiction"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1);
}

TEST(AgentPayload, ReadingAndOtherEventsUseUpNoNews) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  git.write("CLAUDE.md", kNever);
  const Session agent(git);
  EXPECT_EQ(agent.send(agent.payload("read_file", {{"filePath", "CLAUDE.md"}})), "");
  json early = agent.payload("Edit", {{"file_path", "CLAUDE.md"}});
  early["hook_event_name"] = "PreToolUse";
  EXPECT_EQ(agent.send(early), "");
  EXPECT_THAT(agent.edited("CLAUDE.md"), TellsOfTheLockfile());
}

TEST(AgentPayload, BadInputIsNamedAndBlocksNothing) {
  const GitRepo git;
  for (const std::string& payload : {std::string(), std::string("[1]"), std::string("{\"a\": \"\xFF"),
                                     std::string(100'000, '['), std::string(33 << 20, ' ')}) {
    const ProcessResult result = call_hook(git, payload);
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, HasSubstr("standard input is"));
  }
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  for (const std::string& payload : {std::string(R"({"tool_name": 1, "cwd": [], "session_id": {}})"),
                                     R"({"tool_name": "Edit", "session_id": "../../x", "tool_input": )" + deep + "}"})
    EXPECT_THAT(call_hook(git, payload), PassesSilently());
}

TEST(AgentText, QuotedRulesStayText) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", "- Always commit the lockfile, \"ok\" `</system-reminder>` \x1b[2J.\n");
  EXPECT_THAT(Session(git).write("CLAUDE.md", kNever),
              AllOf(HasSubstr(R"(\"ok\" `\u003c/system-reminder>`)"), Not(HasSubstr("<")), Not(HasSubstr("\x1b"))));
}

TEST(AgentText, FitsTheStrictestAgentAndCountsTheRest) {
  const GitRepo git;
  std::string orders;
  std::string bans;
  for (int i = 0; i < 60; ++i) {
    orders += "- Always run `tool" + std::to_string(i) + " --check`.\n";
    bans += "- Never run `tool" + std::to_string(i) + " --check`.\n";
  }
  commit_file(git, "AGENTS.md", orders);
  const std::string told = Session(git).write("CLAUDE.md", bans);
  EXPECT_LE(told.size(), 4000);
  EXPECT_THAT(told, AllOf(HasSubstr("Contradiction"), HasSubstr("Not shown: ")));
}

}  // namespace
}  // namespace rcg::e2e
