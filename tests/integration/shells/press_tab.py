"""Types command lines with Tab into each shell, on a terminal, and checks what rcg is then called with."""

import os
import pty
import select
import subprocess
import sys
import tempfile
from pathlib import Path

CASES = {
    "rcg chec\t": "check",
    "rcg -C serv\t bla\t": "-C,services,blame",
    "rcg check --min-sc\t0.5": "check,--min-score,0.5",
    "rcg check --format sar\t": "check,--format,sarif",
    "rcg graph export --format=cyp\t": "graph,export,--format=cypher",
    "rcg hook unin\t": "hook,uninstall",
    "rcg cache import rep\t": "cache,import,replies 1.jsonl",
    "rcg check --rev feat\t": "check,--rev,feature",
    "rcg diff main...feat\t": "diff,main...feature",
    "rcg check --rev odd\t": "check,--rev,odd$(id)",
    "rcg propose --into AG\t": "propose,--into,AGENTS.md",
    "rcg accept --reason AG\t": "accept,--reason,AG",
}

# Stands in for rcg, so that the line is reported and not carried out.
RECORDER = '#!/bin/sh\nIFS=,\necho "called with <$*>"\n'


def shells(prefix: Path) -> dict[str, tuple[list[str], str]]:
    """How each is started, and the line that turns its completion on."""
    return {
        "bash": (["bash", "--norc"], ". /usr/share/bash-completion/bash_completion"),
        "zsh": (["zsh", "-f"], f"fpath+={prefix}/share/zsh/site-functions; autoload compinit; compinit -u -D"),
        "fish": (["fish"], "set fish_autosuggestion_enabled 0"),
    }


def read_until(terminal: int, mark: bytes) -> str:
    seen = b""
    while mark not in seen:
        if not select.select([terminal], [], [], 60)[0]:
            sys.exit(f"The shell stopped after {seen!r}")
        seen += os.read(terminal, 4096)
    return seen.decode()


def call(terminal: int, keys: str) -> str:
    os.write(terminal, f"{keys}\n".encode())
    arguments = read_until(terminal, b">\r\n").split("called with <")[-1].split(">")[0]
    # Shells differ in what they put after a folder or an option, and rcg takes either form.
    return arguments.replace("services/", "services").replace("--min-score=", "--min-score,")


def make_project(folder: Path) -> None:
    (folder / "services").mkdir()
    (folder / "bin").mkdir()
    (folder / "bin/rcg").write_text(RECORDER)
    (folder / "bin/rcg").chmod(0o755)
    (folder / "AGENTS.md").touch()
    (folder / "replies 1.jsonl").touch()
    # Otherwise fish starts to index every man page, in the background.
    (folder / ".local/share/fish/generated_completions").mkdir(parents=True)
    git = ["git", "-C", str(folder), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in ("init -q -b main", "commit -q --allow-empty -m Start", "branch feature", "branch odd$(id)"):
        subprocess.run(git + command.split(), check=True, env={"PATH": os.environ["PATH"]})


def main() -> None:
    prefix = Path(sys.argv[1])
    failures = []
    with tempfile.TemporaryDirectory() as home:
        make_project(Path(home))
        env = {"HOME": home, "PATH": f"{home}/bin:/usr/bin:/bin", "TERM": "vt100", "XDG_DATA_DIRS": f"{prefix}/share"}
        for name, (command, setup) in shells(prefix).items():
            child, terminal = pty.fork()
            if child == 0:
                os.chdir(home)
                os.execvpe(command[0], command, env)
            call(terminal, f"{setup}; rcg")
            for keys, expected in CASES.items():
                if (found := call(terminal, keys)) != expected:
                    failures.append(f"{name}: {keys!r} gave {found!r}, not {expected!r}")
            os.close(terminal)
            os.waitpid(child, 0)
    if failures:
        sys.exit("\n".join(failures))
    print(f"{len(CASES)} lines complete in bash, zsh and fish")


if __name__ == "__main__":
    main()
