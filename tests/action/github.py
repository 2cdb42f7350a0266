"""A stand-in for the part of GitHub's REST API that the Action uses, with the one pull request number 7."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

BOT = {"id": 1, "login": "github-actions[bot]", "type": "Bot"}
AUTHOR = {"id": 2, "login": "author", "type": "User"}


def lines_in_diff(file):
    hunks = re.findall(r"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@", file["patch"])
    return {line for first, count in hunks for line in range(int(first), int(first) + int(count or 1))}


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        url, hub = urlsplit(self.path), self.server
        path = url.path.removeprefix("/repos/o/r/")
        if self.headers["PRIVATE-TOKEN"] == "test-token" and path in hub.gitlab:
            return self.answer(200, hub.gitlab[path])
        if path == "/user" or self.headers["Authorization"] != "Bearer test-token":
            return self.answer(403, {})
        if path in hub.broken:
            return self.answer(500, {})
        if path == "pulls/7":
            return self.answer(200, hub.pull)
        if who := re.fullmatch(r"collaborators/(.+)/permission", path):
            permission = hub.permissions.get(unquote(who[1]))
            return self.answer(200, {"permission": permission}) if permission else self.answer(404, {})
        lists = {
            "issues/7/comments": hub.comments,
            "issues/7/events": hub.events,
            "pulls/7/reviews": hub.reviews,
            "pulls/7/files": hub.files,
            "pulls/7/comments": hub.line_comments,
        }
        if re.fullmatch(r"commits/\w+/pulls", path):
            lists[path] = [hub.pull | hub.merge]
        if path not in lists:
            return self.answer(404, {})
        query = {key: int(values[0]) for key, values in parse_qs(url.query).items()}
        first = (query["page"] - 1) * query["per_page"]
        return self.answer(200, lists[path][first : first + query["per_page"]])

    def write_review(self, review):
        hub = self.server
        lines = {file["filename"]: lines_in_diff(file) for file in hub.files}
        if review["commit_id"] != hub.pull["head"]["sha"] or any(
            {each["line"], each.get("start_line", each["line"])} - lines.get(each["path"], set())
            for each in review["comments"]
        ):
            return self.answer(422, {})
        hub.line_comments += [each | {"user": BOT} for each in review["comments"]]
        return self.answer(200, {})

    def write(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        comments = self.server.comments
        if self.server.refusal:
            return self.answer(self.server.refusal, {})
        if (self.command, self.path) == ("POST", "/repos/o/r/pulls/7/reviews"):
            return self.write_review(sent)
        if (self.command, self.path) == ("POST", "/repos/o/r/issues/7/comments"):
            comments.append({"id": len(comments), "body": sent["body"], "user": BOT})
        else:
            comments[int(self.path.removeprefix("/repos/o/r/issues/comments/"))]["body"] = sent["body"]
        return self.answer(200, {})

    def do_POST(self):
        self.write()

    def do_PATCH(self):
        self.write()

    def log_message(self, *_):
        pass


class GitHub(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pull, self.merge, self.permissions = {}, {}, {}
        self.comments, self.events, self.reviews, self.files, self.line_comments = [], [], [], [], []
        self.refusal = None  # the status of every write
        self.broken = set()  # paths that cannot be read
        self.gitlab = {}  # answers by path, for the manual's job on GitLab
