"""The commands and options that the program's --help lists."""

import re

from support import assay


def commands():
    listing = assay("--help", status=0).stdout.split("Subcommands:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (\w+)", listing, re.M)


def options_of(*command):
    """Each option's name, long or short, with the name of its value, which is empty for a flag."""
    rows = re.findall(r"^  (-\S+)(?: ([A-Z/]+))?", assay(*command, "--help", status=0).stdout, re.M)
    return {name: value for names, value in rows for name in names.split(",")}
