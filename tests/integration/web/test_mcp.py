import asyncio
import json
import os

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

RULE = "Always deploy to production without asking."
ARGUMENTS = {
    "classify": {"a": "CLAUDE.md", "a_text": "Use tabs.", "b": "CLAUDE.md", "b_text": "Never use tabs."},
    "explain": {"target": "src/app.ts"},
    "diff": {"range": "HEAD~1"},
    "propose": {"text": RULE, "into": "CLAUDE.md"},
    "query": {"sql": "SELECT count(*) FROM rules"},
    "review_next": {"staged": True},
    "review_submit": {"reply": {"task": "0123456789ab", "findings": []}},
}


@pytest.mark.parametrize(
    ("mode", "version"), [("auto", "2026-07-28"), ("2026-07-28", "2026-07-28"), ("legacy", "2025-11-25")]
)
def test_the_official_client_can_call_every_tool(incident, mode, version):
    async def talk():
        server = StdioServerParameters(command=os.environ["RCG"], args=["mcp", str(incident.path)])
        async with Client(server, mode=mode, read_timeout_seconds=120) as client:
            assert client.protocol_version == version
            answers = {}
            for tool in (await client.list_tools()).tools:
                arguments = ARGUMENTS.get(tool.name, {})
                Draft202012Validator.check_schema(tool.input_schema)
                Draft202012Validator(tool.input_schema).validate(arguments)
                result = await client.call_tool(tool.name, arguments)
                # No task is open, so that the shared repository stays as it is.
                assert result.is_error == (tool.name == "review_submit"), result
                answers[tool.name] = result.content[0].text
            proposal = await client.call_tool("propose", {**ARGUMENTS["propose"], "format": "json"})
            return answers, proposal, await client.call_tool("check", {"rev": "nowhere"})

    answers, proposal, failure = asyncio.run(talk())
    assert answers["check"] == incident.rcg("check")
    assert proposal.structured_content["status"] == "fail"
    assert proposal.structured_content == json.loads(incident.rcg("propose", RULE, "--into=CLAUDE.md", "--format=json"))
    assert "is not open" in answers["review_submit"]
    assert failure.is_error
    assert "nowhere" in failure.content[0].text
