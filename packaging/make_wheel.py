"""Usage: make_wheel.py ROOT VERSION PLATFORM_TAG FOLDER

Packs an installation (bin, lib, share) as a wheel in FOLDER. pip puts bin/rcg itself on PATH, with no launcher.
"""

import base64
import hashlib
import stat
import sys
import zipfile
from pathlib import Path

import tomllib

CHECKOUT = Path(__file__).resolve().parents[1]


def metadata(project: dict[str, str], version: str) -> str:
    return (
        f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {version}\nSummary: {project['description']}\n"
        f"License: {project['license']}, with libraries under their own licences\n"
        f"Description-Content-Type: text/markdown\n\n{(CHECKOUT / project['readme']).read_text(encoding='utf-8')}"
    )


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def main(root: Path, version: str, platform_tag: str, folder: Path) -> None:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    stem = f"{project['name'].replace('-', '_')}-{version}"
    tag = f"py3-none-{platform_tag}"
    info = f"{stem}.dist-info"
    places = {"bin": f"{stem}.data/scripts", "lib": f"{stem}.data/data/lib", "share/doc/rcg": f"{info}/licenses"}

    files = {
        f"{place}/{path.relative_to(root / part)}": path.read_bytes()
        for part, place in places.items()
        for path in sorted((root / part).rglob("*"))
        if path.is_file()
    }
    files[f"{info}/METADATA"] = metadata(project, version).encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: rcg\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    with zipfile.ZipFile(folder / f"{stem}-{tag}.whl", "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            # Without S_IFREG, pip drops the permission to execute.
            entry.external_attr = (stat.S_IFREG | (0o644 if name.startswith(info) else 0o755)) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3], Path(sys.argv[4]))
