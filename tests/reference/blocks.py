"""The generated blocks of a page, from what the binary declares. The text between them is written by hand."""

import itertools
import re

BLOCK = re.compile(r"^<!-- generated: (.*) -->\n(?:.*\n)*?<!-- end -->$", re.MULTILINE)


def block_names(page):
    return BLOCK.findall(page)


def with_blocks(page, blocks):
    return BLOCK.sub(lambda old: f"<!-- generated: {old[1]} -->\n\n{blocks[old[1]].strip()}\n\n<!-- end -->", page)


def table(titles, rows):
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in [titles, *rows]]
    return "\n".join([lines[0], "|---" * len(titles) + "|", *lines[1:]])


def code(*words):
    return ", ".join(f"`{word}`" for word in words if word)


def link(heading):
    return f"[{heading.lower()}](#{heading.lower().replace(' ', '-')})"


def key_table(title, keys):
    rows = [[code(*key["names"]), code(key["default"]), key["meaning"]] for key in keys]
    if any(key["default"] for key in keys):
        return table([title, "Default", "Meaning"], rows)
    return table([title, "Meaning"], [row[::2] for row in rows])


def spelling(parameter):
    names = ", ".join(parameter["names"])
    return f"{names} {parameter['value']}".strip() + ("..." if parameter["repeats"] else "")


def prose(help_text):
    """A terminal needs no backticks around a path such as ~ or a [PLACEHOLDER], but Markdown would read them."""
    return re.sub(r"(`.*?`)|([\[*$<~])", lambda match: match[1] or "\\" + match[2], help_text)


def parameter_table(title, parameters):
    return table([title, "Meaning"], [[code(spelling(each)), prose(each["help"])] for each in parameters])


def command_block(command, universal):
    shared = [option for option in command["options"] if option["shared"] and option not in universal]
    # Only --format differs from one command to the next in what it takes.
    names = [
        spelling(each) if "--format" in each["names"] else each["names"][-1] for each in shared if not each["heading"]
    ]
    groups = [link(heading) for heading in dict.fromkeys(option["heading"] for option in shared) if heading]
    own = command["positionals"] + [option for option in command["options"] if not option["shared"]]
    parts = [
        command["summary"] + ".",
        "\n".join(["```sh", *command["examples"], "```"]),
        own and parameter_table("Argument", own),
        shared and f"[Shared options](#shared-options): {'; '.join([code(*names), *groups])}.",
    ]
    return "\n\n".join(filter(None, parts))


def command_blocks(declared):
    commands = declared["commands"]
    options = [option for command in commands for option in command["options"] if option["shared"]]
    universal = [option for option in options if options.count(option) == len(commands)]
    shared = {}
    for option in options:
        heading = option["heading"] or "Shared options"
        shown = option | {"value": "FORMAT"} if "--format" in option["names"] else option
        shared.setdefault(heading.lower(), {})[spelling(shown), shown["help"]] = shown
    index = [
        [task, ", ".join(f"[`{each['name']}`](#rcg-{each['name']})" for each in members)]
        for task, members in itertools.groupby(commands, lambda command: command["task"])
    ]
    return {
        "index": table(["To", "Run `rcg`"], index),
        "exit status": table(["Status", "Meaning"], [[n, text] for n, text in declared["exits"].items()]),
        "environment": key_table("Variable", declared["environment"]),
        **{heading: parameter_table("Option", members.values()) for heading, members in shared.items()},
        **{f"rcg {command['name']}": command_block(command, universal) for command in commands},
    }


def settings_blocks(declared):
    return {title: key_table("Key", keys) for title, keys in declared["settings"].items()}


def standing_block(check):
    fails = "if outright" if check["only_outright"] else "yes" if check["fails"] else "no"
    return (
        f"By default its level is {check['level']}. Fails the gate: {fails}.\n"
        f"See [{check['group']}](README.md#{check['group'].lower().replace(' ', '-')}), "
        "and [how to read the examples](README.md#examples)."
    )
