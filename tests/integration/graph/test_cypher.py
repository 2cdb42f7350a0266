import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from falkordb import FalkorDB

PAGE = (Path(__file__).parents[3] / "docs/reference/sql.md").read_text(encoding="utf-8")
# Each Cypher block, with the SQL block that stands right before it, if any.
QUERIES = re.findall(r"(?:```sql\n([^`]*)```\s*)?```cypher\n([^`]*)```", PAGE)


@pytest.fixture(scope="session")
def server():
    programs = Path(os.environ["FALKORDB"])
    glibc = os.environ.get("NEWER_GLIBC")
    loader = [f"{glibc}/ld-linux-x86-64.so.2", "--library-path", glibc] if glibc else []
    with tempfile.TemporaryDirectory() as folder:
        socket = f"{folder}/socket"
        options = ["--port", "0", "--unixsocket", socket, "--save", "", "--loadmodule", programs / "falkordb.so"]
        command = [*loader, programs / "redis-server", *options]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert any("Ready to accept" in line for line in process.stdout)
                yield FalkorDB(unix_socket_path=socket)
            finally:
                process.kill()


@pytest.fixture
def database(server, request):
    return server.select_graph(request.node.name)


def run(database, script):
    """Runs each statement, and returns the rows of the last."""
    return [database.query(statement).result_set for statement in script.removesuffix(";\n").split(";\n")][-1]


def load(database, repo, name="shop"):
    run(database, repo.export("cypher", "--repository", name))


def contents(database, name="shop"):
    """A repository's node ids and edges."""
    nodes = database.query("MATCH (x {repository: $name}) RETURN x.id", {"name": name})
    edges = database.query("MATCH (a {repository: $name})-[e]->(b) RETURN a.id, toLower(type(e)), b.id", {"name": name})
    return Counter(row[0] for row in nodes.result_set), Counter(map(tuple, edges.result_set))


def expected(repo):
    graph = repo.graph()
    return Counter(list(graph["nodes"])), Counter((edge["from"], edge["type"], edge["to"]) for edge in graph["edges"])


def test_loads_the_whole_graph_and_a_second_load_changes_nothing(database, example):
    everything = "MATCH (a)-[e]->(b) RETURN id(e), properties(a), properties(e), properties(b) ORDER BY id(e)"
    load(database, example)
    assert contents(database) == expected(example)
    first = run(database, everything)
    load(database, example)
    assert contents(database) == expected(example)
    assert run(database, everything) == first


def test_a_later_load_replaces_its_own_repository_and_no_other(database, example):
    load(database, example, "shop")
    load(database, example, "bank")
    run(database, "CREATE (:Team {name: 'Compliance'})")
    before = expected(example)
    catalogue = (example.path / "rules.yaml").read_text()
    example.write("rules.yaml", catalogue.replace("Never encrypt", "Compress").replace("[KYC-2, KYC-3]", "[KYC-2]"))
    (example.path / "web/AGENTS.md").unlink()
    load(database, example, "shop")
    assert contents(database, "shop") == expected(example) != before
    assert contents(database, "bank") == before
    assert run(database, "MATCH (x:Team) RETURN count(x)") == [[1]]


def test_loads_more_rows_than_one_statement_holds(database, repo):
    repo.write("AGENTS.md", "".join(f"- Never edit `src/part{i}.c`.\n" for i in range(450)))
    load(database, repo)
    assert contents(database) == expected(repo)


def test_rule_text_stays_text(database, hostile):
    name = hostile.texts[5]
    load(database, hostile, name)
    assert contents(database, name) == expected(hostile)
    rules = run(database, "MATCH (r:Rule) RETURN r.name, r.text, r.corner_cases")
    for text in hostile.texts:
        assert [text, text, [text]] in rules


def test_no_query_of_the_manual_is_missed():
    assert len(QUERIES) == PAGE.count("```cypher") > 0


@pytest.mark.parametrize(("sql", "cypher"), QUERIES, ids=range(len(QUERIES)))
def test_each_query_of_the_manual_finds_rows_and_agrees_with_its_sql(database, example, sql, cypher):
    load(database, example)
    if not sql:
        load(database, example, "bank")
    rows = run(database, cypher)
    if cypher.startswith("CREATE INDEX"):
        rows = run(database, "CALL db.indexes()")
    assert rows
    if sql:
        assert sorted(rows) == sorted(json.loads(example.rcg("query", sql, "--format", "json"))["rows"])
