"""`rcg models` against a stand-in hub on loopback."""

import hashlib
import json
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from project import ProjectTest

NAME = "acme/tiny"
WEIGHTS = "model.safetensors"


def listing_of(path, content):
    entry = {"type": "file", "path": path, "size": len(content)}
    if path.endswith((".safetensors", ".onnx")):
        return entry | {"oid": "0" * 40, "lfs": {"oid": hashlib.sha256(content).hexdigest()}}
    return entry | {"oid": hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()}


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.tokens.add(self.headers["authorization"])
        files = f"/{NAME}/resolve/{hub.commit}/"
        if self.path.startswith(f"/api/models/{NAME}/revision/"):
            hub.revision_asked = self.path.rpartition("/")[2]
            self.reply(200, json.dumps({"sha": hub.commit}).encode())
        elif self.path.startswith(f"/api/models/{NAME}/tree/{hub.commit}"):
            self.reply(200, json.dumps([listing_of(*file) for file in hub.files.items()]).encode())
        elif self.path.startswith(files):
            self.reply(302, b"", location="/storage/" + self.path.removeprefix(files))
        elif self.path.startswith("/storage/"):
            path = self.path.removeprefix("/storage/")
            hub.downloads.append(path)
            self.reply(200, (hub.files | hub.damaged)[path])
        else:
            self.reply(404, b"{}")

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in (headers | {"content-length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class PullTest(ProjectTest):
    def setUp(self):
        super().setUp()
        hub = self.hub = ThreadingHTTPServer(("127.0.0.1", 0), HubHandler)
        hub.commit, hub.damaged, hub.downloads, hub.tokens = "a" * 40, {}, [], set()
        hub.files = {
            "config.json": b'{"model_type": "bert"}',
            "tokenizer.json": b"{}",
            WEIGHTS: b"weights" * 1000,
            "onnx/model.onnx": b"export",
            "README.md": b"A model",
        }
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        self.addCleanup(hub.server_close)
        self.addCleanup(hub.shutdown)
        self.env["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"

    def pull(self, name=NAME):
        self.hub.downloads.clear()
        [model] = self.report("models", "pull", name)["models"]
        return Path(model["folder"])

    def listed(self):
        return [(model["name"], model["revision"]) for model in self.report("models", "list")["models"]]

    def test_it_fetches_only_what_runs_the_model(self):
        self.assertEqual(self.listed(), [])
        folder = self.pull()
        self.assertEqual(folder, self.home / ".cache/rcg/models" / NAME)
        self.assertCountEqual(self.hub.downloads, ["config.json", "tokenizer.json", WEIGHTS])
        self.assertEqual((folder / WEIGHTS).read_bytes(), self.hub.files[WEIGHTS])
        self.assertEqual(self.listed(), [(NAME, self.hub.commit)])

    def test_it_shows_progress(self):
        self.assertIn("[" + "#" * 24 + "]", self.rcg("models", "pull", NAME, "--progress").stderr)

    def test_a_second_pull_fetches_only_what_is_damaged(self):
        folder = self.pull()
        self.pull()
        self.assertEqual(self.hub.downloads, [])
        (folder / WEIGHTS).write_bytes(self.hub.files[WEIGHTS].upper())
        self.pull()
        self.assertEqual(self.hub.downloads, [WEIGHTS])

    def test_a_file_that_fails_its_digest_is_refused(self):
        for path in ("tokenizer.json", WEIGHTS):
            sound = self.hub.files[path]
            for damaged in (sound[::-1], sound[:-1], sound + b"!"):
                self.hub.damaged = {path: damaged}
                self.assertIn("digest", self.error("models", "pull", NAME))
                self.assertEqual(self.listed(), [])
        self.hub.damaged = {}
        self.pull()
        self.assertEqual(self.hub.downloads, [WEIGHTS])

    def test_a_failed_update_leaves_the_earlier_version(self):
        folder, earlier = self.pull(), dict(self.hub.files)
        self.hub.commit, self.hub.damaged = "b" * 40, {WEIGHTS: b"old"}
        self.hub.files |= {"tokenizer.json": b"{ }", WEIGHTS: b"new"}
        self.error("models", "pull", NAME)
        self.assertEqual(self.listed(), [(NAME, "a" * 40)])
        self.assertEqual((folder / "tokenizer.json").read_bytes(), earlier["tokenizer.json"])

    def test_another_architecture_needs_an_export(self):
        self.hub.files["config.json"] = b'{"model_type": "mpnet"}'
        self.pull()
        self.assertCountEqual(self.hub.downloads, ["config.json", "tokenizer.json", "onnx/model.onnx"])
        del self.hub.files["onnx/model.onnx"]
        self.assertIn("onnx/model.onnx", self.error("models", "pull", NAME))

    def test_the_revision_the_folder_and_the_token_can_be_chosen(self):
        self.env |= {"RCG_MODELS": str(self.home / "mine"), "HF_TOKEN": "hf_example"}
        self.assertEqual(self.pull(f"local:{NAME}@v2"), self.home / "mine" / NAME)
        self.assertEqual((self.hub.revision_asked, self.hub.tokens), ("v2", {"Bearer hf_example"}))

    def test_wrong_names(self):
        self.assertIn("404", self.error("models", "pull", "acme/missing"))
        for name in ("tiny", "../tiny", "acme/tiny/more"):
            self.assertIn("OWNER/NAME", self.error("models", "pull", name))


if __name__ == "__main__":
    unittest.main()
