"""pytest-lsp plays editors from their recorded capabilities, and holds each reply to the specification."""

import os

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = [pytest.mark.asyncio, pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")]


@pytest_lsp.fixture(
    params=["neovim", "visual-studio-code", "emacs"],
    config=ClientServerConfig(server_command=[os.environ["RCG"], "lsp"]),
)
async def client(request, lsp_client: LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(capabilities=client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


async def test_a_conflict_is_marked_explained_and_accepted(client: LanguageClient, shop):
    here, there = ((shop / name).as_uri() for name in ("CLAUDE.md", "AGENTS.md"))
    document = types.TextDocumentIdentifier(here)
    rule = "- Never commit the lockfile."
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(here, "markdown", 1, rule)))
    hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(0, 5)))
    assert "Claude Code" in hover.contents.value

    [ours], [theirs] = client.diagnostics[here], client.diagnostics[there]
    assert ours.range == types.Range(types.Position(0, 2), types.Position(0, len(rule)))
    assert ours.related_information[0].location == types.Location(there, theirs.range)
    assert theirs.related_information[0].location == types.Location(here, ours.range)

    request = types.CodeActionParams(document, ours.range, types.CodeActionContext([ours]))
    [accept] = await client.text_document_code_action_async(request)
    [edit] = accept.edit.changes[here]
    change = types.TextDocumentContentChangePartial(edit.range, edit.new_text)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, here), [change])
    )
    assert not await client.text_document_code_action_async(request)
    assert [each.code for each in client.diagnostics[here]] == ["reason_missing"]
    assert not client.diagnostics[there]
