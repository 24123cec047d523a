"""The manual is true: its commands print what it shows, and its links lead somewhere."""

import re

import pytest

from harness import ROOT
from manual import BLOCK, PAGES, Step, run_page

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def prose(page):
    return BLOCK.sub("", page.read_text())


def links(page):
    targets = re.findall(r"\]\(([^)]+)\)", re.sub("`[^`]*`", "", prose(page)))
    return [target for target in targets if "://" not in target]


def anchors(page):
    headings = re.findall("^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()],
                         ids=lambda page: page.stem)
def test_commands_print_what_is_shown(page, tmp_path):
    stale = [f"$ {step.line}\n{step.printed}--- but the page shows:\n{step.shown}"
             for step in run_page(page, tmp_path) if not step.holds()]
    assert not stale, "\n".join(stale)


@every_page
def test_no_command_hides_in_another_kind_of_block(page):
    for block in BLOCK.finditer(page.read_text()):
        assert block["text"].startswith("$ ") == (block["language"] == "console"), block[0]


@every_page
def test_links_lead_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


@every_page
def test_the_files_that_it_names_exist(page):
    folders = "abi|docs|firmware|hal|host|kernels|linker|mk|python|qemu|schema|scripts|tests"
    for name in re.findall(rf"`((?:{folders})/[a-z0-9_/]*(?:\.[a-z.]+)?)`", prose(page)):
        assert (ROOT / name).exists(), name


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert {f"docs/{page.name}" for page in others} <= set(links(readme))


@pytest.mark.parametrize("shown, figures_vary, holds", [
    ("code 628 of 1,000\ndone\n", False, True),
    ("code ... of 1,000\n...\n", False, True),
    ("code   7 of 0x10\ndone\n", True, True),
    ("code 7 of 1,000\ndone\n", False, False),
    ("code 628 of 1,000\n", False, False),
    ("data 628 of 1,000\n...\n", True, False),
])
def test_the_comparison_allows_only_what_is_marked(shown, figures_vary, holds):
    step = Step("", shown, (0, 0), figures_vary, printed="code 628 of 1,000\ndone\n")
    assert bool(step.holds()) == holds
