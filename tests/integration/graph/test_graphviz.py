import subprocess
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def drawn(repo):
    """The text of each node and of each edge, as dot draws them."""
    result = subprocess.run(["dot", "-Tsvg"], input=repo.export("graphviz"), capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    groups = list(ElementTree.fromstring(result.stdout).iter(SVG + "g"))
    return [
        [" ".join(line.text for line in g.iter(SVG + "text")) for g in groups if g.get("class").split()[0] == kind]
        for kind in ("node", "edge")
    ]


def test_draws_every_node_and_edge(example):
    nodes, edges = drawn(example)
    graph = example.graph()
    assert (len(nodes), len(edges)) == (len(graph["nodes"]), len(graph["edges"]))
    assert "direct contradiction" in edges


def test_rule_text_stays_text(hostile):
    nodes, edges = drawn(hostile)
    assert len(nodes) == len(hostile.graph()["nodes"])
    for text in hostile.texts:
        assert f"{text} {text}" in nodes
        assert text in edges


def test_an_empty_corpus_is_an_empty_drawing(repo):
    assert drawn(repo) == [[], []]
