"""What blame and the HTML report say of verdicts, stale statements and ages."""

import json
import re
import unittest

from reader import KEEP, PURGE
from reviewed import ALWAYS, NEVER, ReviewTest


class ProvenanceTest(ReviewTest):
    def commit(self, date="2026-01-01"):
        self.env["GIT_COMMITTER_DATE"] = f"{date}T12:00:00Z"
        super().commit()
        return self.git_output("rev-parse", "HEAD")

    def page(self, *arguments):
        html = self.rcg("report", *arguments).stdout
        return json.loads(re.search('type="application/json">([^<]*)', html).group(1))

    def test_a_readers_finding_names_the_reader_and_is_as_old_as_its_sides(self):
        self.review()
        recorded = self.commit("2026-04-11")
        finding = self.only_finding()
        blame = self.report("blame", finding["id"])
        (verdict,) = blame["verdicts"]
        self.assertEqual((verdict["verdict"], verdict["commit"]["id"]), ("conflict", recorded))
        self.assertEqual({verdict["a"][0]["text"], verdict["b"][0]["text"]}, {KEEP, PURGE})
        self.assertEqual(blame["age_days"], 100)
        self.assertIn(
            f"judged a conflict by {verdict['reader']}: {verdict['why']}", self.rcg("blame", finding["id"]).stdout
        )

        page = self.page()
        (shown,) = page["findings"]
        self.assertEqual(page["commits"][shown["verdicts"][0]["recorded"]]["date"], "2026-04-11")
        self.assertEqual(page["commits"][shown["since"]]["age"], "3 months")

    def test_a_dismissed_finding_can_still_be_blamed(self):
        self.append("AGENTS.md", ALWAYS, NEVER)
        self.commit()
        dismissed = self.only_finding()["id"]
        self.rcg("review", "compatible", dismissed, "--reason", "Two lockfiles", "--by", "the team", status=0)
        for target in (dismissed, "AGENTS.md:6"):
            self.assertIn("dismissed by the team: Two lockfiles", self.rcg("blame", target).stdout)
        self.assertEqual(self.report("blame", "AGENTS.md:3")["verdicts"], [])
        page = self.page()
        self.assertEqual(page["findings"], [])
        self.assertEqual(page["dismissed"][0]["verdicts"][0]["why"], "Two lockfiles")

    def test_each_side_has_its_age_and_a_reworded_finding_keeps_its_own(self):
        self.append("AGENTS.md", ALWAYS)
        self.commit("2026-02-01")
        self.append("CLAUDE.md", NEVER)
        self.commit("2026-03-01")
        self.replace("AGENTS.md", ALWAYS, "You must always commit the lockfile.")
        self.commit("2026-03-11")
        self.rcg("accept", found := self.only_finding()["id"], "--reason", "On purpose", status=0)
        blame = self.report("blame", found)
        ages = {rule["file"]: (rule["age_days"], rule["unchanged_days"]) for rule in blame["rules"]}
        self.assertEqual((blame["age_days"], ages), (10, {"AGENTS.md": (38, 0), "CLAUDE.md": (10, 10)}))
        self.assertIn("On purpose", blame["findings"][0]["accepted"])

        page = self.page()
        (shown,) = page["findings"]
        written = {page["commits"][page["rules"][shown[side]["rule"]]["written"]]["date"] for side in "ab"}
        self.assertEqual(written, {"2026-03-01", "2026-03-11"})
        self.assertEqual(page["commits"][shown["since"]]["date"], "2026-03-01")
        self.assertEqual(self.page("--no-history")["commits"], [])

    def test_a_shallow_clone_tells_no_age(self):
        self.append("AGENTS.md", ALWAYS, NEVER)
        self.commit()
        origin, self.folder = self.folder, self.new_folder()
        self.git("clone", "--quiet", "--depth=1", origin.as_uri(), ".")
        self.assertNotRegex(self.rcg("blame", self.only_finding()["id"]).stdout, "age:| old at")
        self.assertEqual(self.page()["commits"], [])

    def test_a_stale_statement_has_its_evidence_and_correction_though_it_is_no_rule(self):
        self.write("src/api/client.ts", "export const client = 1;\n")
        self.append("AGENTS.md", "The client is in `src/api/client.ts`.")
        self.commit()
        self.git("mv", "src/api/client.ts", "src/api/http.ts")
        self.commit("2026-01-31")
        (rule,) = self.report("blame", "AGENTS.md:5")["rules"]
        self.assertEqual(rule["stale"], [each for each in self.report("check")["diagnostics"] if "kind" in each])
        self.assertIn('`rcg fix` writes "src/api/http.ts"', self.rcg("blame", "AGENTS.md:5").stdout)

        page = self.page()
        (stale,) = page["stale"]
        self.assertEqual(stale["corrections"][0]["replacement"], "src/api/http.ts")
        self.assertEqual(page["commits"][page["rules"][stale["a"]["rule"]]["written"]]["age"], "30 days")


if __name__ == "__main__":
    unittest.main()
