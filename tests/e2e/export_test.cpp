#include <fmt/format.h>

#include <set>

#include "e2e/catalogue.hpp"

// tests/integration/graph.sh gives these formats to the programs that read them.
namespace rcg::e2e {
namespace {

std::string exported(const TempFolder& folder, const std::string& format) {
  return rcg_ok(folder, {"graph", "export", "--format", format});
}

TEST(Export, JsonHoldsEveryTypeOfNodeAndEdge) {
  const TempFolder folder;
  copy_catalogue(folder);
  folder.write("AGENTS.md", kAlways);
  folder.write("web/AGENTS.md", kNever);
  const json graph = json_of(folder, {"graph", "export"});
  std::set<std::string> types;
  for (const json& node : graph["nodes"]) types.insert(node["type"].get<std::string>());
  for (const json& edge : graph["edges"]) {
    types.insert(edge["type"].get<std::string>());
    EXPECT_TRUE(graph["nodes"].contains(edge["from"]) && graph["nodes"].contains(edge["to"])) << edge;
  }
  EXPECT_THAT(types,
              ElementsAre("action", "asset", "conflicts_with", "depends_on", "derived_from", "references", "rule",
                          "rule_file", "shares_corner_case", "shares_entity", "supersedes", "triggers_on"));
}

TEST(Export, CopiesAreOneNodeAndConflictsCanBeHadAlone) {
  const TempFolder folder;
  folder.write("AGENTS.md", std::string(kAlways) + kNever + kHarmless);
  folder.write("CLAUDE.md", kAlways);
  const json graph = json_of(folder, {"graph", "export", "--conflicts"});
  ASSERT_EQ(graph["edges"].size(), 1);
  EXPECT_EQ(graph["nodes"].size(), 2);
  EXPECT_EQ(graph["edges"][0]["conflict_type"], "direct_contradiction");
  EXPECT_EQ(graph["edges"][0]["finding"], json_of(folder, {"check"})["findings"][0]["id"]);
}

TEST(Export, IsTheSameFromTheStoreAndFromARevision) {
  const GitRepo repo;
  copy_catalogue(repo);
  repo.commit();
  for (const char* format : {"mermaid", "graphviz", "cypher"}) {
    const std::string fresh = rcg_ok(repo, {"graph", "export", "--format", format, "--no-cache"});
    EXPECT_EQ(exported(repo, format), fresh);
    EXPECT_EQ(rcg_ok(repo, {"graph", "export", "--format", format, "--rev", "HEAD"}), fresh);
  }
}

TEST(Export, MermaidReducesALargeGraphAndSaysSo) {
  const TempFolder folder;
  folder.write("AGENTS.md", std::string(kAlways) + kNever);
  EXPECT_THAT(exported(folder, "mermaid"), Not(HasSubstr("reduced")));
  std::string rules;
  for (int i = 0; i < 60; ++i) rules += entry(fmt::format("R{}", i), fmt::format("entities: [all, e{}]", i % 2));
  folder.write("rules.yaml", rules);
  const ProcessResult result = run_rcg(folder, {"graph", "export"});
  EXPECT_THAT(result.out, AllOf(HasSubstr("reduced to its 1 conflict"), HasSubstr("lockfile"), Not(HasSubstr("R1"))));
  EXPECT_THAT(result.err, HasSubstr("60 rules share \"all\""));
}

TEST(Export, RuleTextStaysText) {
  const TempFolder folder;
  folder.write("rules.json", R"([{"id": "A", "text": "Never \"]; x' \\u0027 <b>&lt; \u001b[2J \\"}])");
  EXPECT_THAT(exported(folder, "mermaid"),
              HasSubstr("Never #34;#93;#59; x' #92;#8203;u0027 #60;b#62;#38;lt#59; #60;U"));
  EXPECT_THAT(exported(folder, "graphviz"), HasSubstr(R"(Never \"]; x' \\u0027 <b>&amp;lt;)"));
  EXPECT_THAT(exported(folder, "cypher"), HasSubstr(R"('Never "]; x\' \\' + 'u0027 <b>&lt; <U+001B>[2J \\')"));
}

TEST(Export, AMistakeGetsAMessage) {
  const TempFolder folder;
  EXPECT_THAT(rcg_error(folder, {"graph"}), HasSubstr("rcg graph export"));
  EXPECT_THAT(rcg_error(folder, {"graph", "export", "--format", "png"}), HasSubstr("graphviz"));
  EXPECT_THAT(rcg_error(folder, {"graph", "export", "--repository", " "}), HasSubstr("empty"));
}

}  // namespace
}  // namespace rcg::e2e
