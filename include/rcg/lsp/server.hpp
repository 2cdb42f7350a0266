#pragma once

// The language server. It writes no file: neither the store nor a rule file, whose edits it leaves to the editor.
namespace rcg::lsp {

// Serves one editor on stdin and stdout. Whether the editor asked for a shutdown before it left.
bool serve();

}  // namespace rcg::lsp
