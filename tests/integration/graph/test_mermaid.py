import json
import re
from xml.etree import ElementTree

import mermaidx
import pytest

XHTML = "{http://www.w3.org/1999/xhtml}"


def drawn(source):
    """The lines of each node's label, and the number of edges, as Mermaid draws them."""
    assert len(source) < 50_000
    svg = ElementTree.fromstring(mermaidx.render(source).svg())
    html = {element.tag.removeprefix(XHTML) for element in svg.iter() if element.tag.startswith(XHTML)}
    assert html <= {"div", "span", "p", "br"}

    def of_class(name):
        return [element for element in svg.iter() if name in element.get("class", "").split()]

    labels = [[line.replace("\u200b", "") for line in label.itertext()] for label in of_class("nodeLabel")]
    edges = len(of_class("flowchart-link"))
    assert edges < 500
    return labels, edges


def change_graph(repo, status):
    report = repo.rcg("diff", "HEAD", "--format", "markdown", status=status)
    return re.search(r"^```mermaid\n(.*?)^```$", report, re.DOTALL | re.MULTILINE).group(1)


def test_mermaid_refuses_what_is_malformed():
    with pytest.raises(Exception, match="error on line 2"):
        mermaidx.render('flowchart LR\n  a["say "]; x"]').svg()


def test_draws_every_node_and_edge(example):
    labels, edges = drawn(example.export("mermaid"))
    graph = example.graph()
    assert (len(labels), edges) == (len(graph["nodes"]), len(graph["edges"]))


def test_rule_text_stays_text(hostile):
    labels, _ = drawn(hostile.export("mermaid"))
    assert len(labels) == len(hostile.graph()["nodes"])
    for text in hostile.texts:
        assert [text, text] in labels


def test_an_empty_corpus_says_so(repo):
    assert drawn(repo.export("mermaid")) == ([["Nothing to draw"]], 0)


def test_too_many_conflicts_are_cut_down_to_what_mermaid_takes(repo):
    rules = [
        {"id": f"{word} {i} {'<>' * 30}", "text": f"{word} edit `src/part{i}.c`."}
        for i in range(520)
        for word in ("Always", "Never")
    ]
    repo.write("rules.json", json.dumps(rules, indent=1))
    labels, edges = drawn(repo.export("mermaid"))
    assert edges > 20
    assert labels[0][1] == f"It is reduced to the gravest {edges} of its 520 conflicts."


def test_the_graph_of_a_diff(example):
    example.write("CLAUDE.md", "- Always deploy on Fridays.\n")
    catalogue = (example.path / "rules.yaml").read_text()
    example.write("rules.yaml", catalogue[: catalogue.index("  - id: LOG-2")].replace("24 hours", "12 hours"))
    labels, edges = drawn(change_graph(example, status=1))
    assert edges == 2
    assert ["added in CLAUDE.md:1", "Always deploy on Fridays."] in labels
    assert {label[0].split()[0] for label in labels} == {"added", "changed", "removed", "in"}


def test_rule_text_stays_text_in_the_graph_of_a_diff(hostile):
    labels, _ = drawn(change_graph(hostile, status=0))
    assert set(hostile.texts) <= {label[-1] for label in labels}
