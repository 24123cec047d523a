"""--html: the estimate as a page, as a real browser lays it out."""

import json
import os
import re
from collections import Counter

import pytest

from browser import Browser
from estimate_cases import WRITE, traffic
from harness import ROOT, cb, cradle, kernel, kernel_text

MATMUL = ROOT / "kernels" / "matmul" / "matmul.yaml"
READS = kernel_text("page/reads.cpp")
PAGES = 64
BOX = "e.getBoundingClientRect().toJSON()"
TOOLTIP = "e.querySelector('title').textContent"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def matmul(tmp_path_factory):
    """The page and the report of a launch with five RISCs on each core."""
    folder = tmp_path_factory.mktemp("matmul")
    done = cradle("run", MATMUL, "--html", "page.html", "--json", "report.json", cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "page.html", json.loads((folder / "report.json").read_text())


def program(source="reads.cpp", pages=PAGES, **more):
    return {"cbs": [cb(0, 2048, 1)],
            "kernels": [kernel(source, tensors=["input"], runtime_args=[pages], **more)]}


def reads(bench, **keys):
    """One RISC reads a tensor that lies in every bank."""
    bench.source("reads.cpp", READS)
    tensor = {"dtype": "uint32", "shape": [PAGES, 512], "layout": "row_major", "data": {"fill": 1}}
    return bench.case(tensors={"input": tensor}, **(keys or program()))


def show(browser, bench, case, *flags):
    result = bench.run(case, "--html", bench.folder / "page.html", *flags)
    browser.open(bench.folder / "page.html")
    return result


def percentage(text):
    return float(re.search(r"([\d.]+)%", text)[1])


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_it_needs_nothing_but_itself(browser, matmul):
    browser.open(matmul[0])
    assert [sent["request"]["url"] for sent in browser.heard("Network.requestWillBeSent")] == [
        matmul[0].as_uri()]
    assert browser.heard("Log.entryAdded") == []
    assert browser.each("script, link, img, iframe, [href], [src]") == []


def test_it_has_the_figures_of_the_report(browser, matmul):
    browser.open(matmul[0])
    [launch] = matmul[1]["estimate"]["programs"]
    [figures] = browser.each(".figures", "e.innerText")
    for text in (f"{launch['cycles']:,} cycles", launch["bound"],
                 f"{launch['dram_gb_per_second']:.1f} GB/s"):
        assert text in figures
    assert browser.each(".note") == [f"Note {caveat}" for caveat in launch["caveats"]]
    rows = browser.each(".path tbody tr", "[...e.cells].map(cell => cell.innerText)")
    assert sum(int(row[1].replace(",", "")) for row in rows) == sum(
        line["cycles"] for line in launch["critical_path"])
    first = launch["critical_path"][0]
    with open(first["file"]) as source:
        assert rows[0][4:] == [f"{os.path.basename(first['file'])}:{first['line']}",
                               source.readlines()[first["line"] - 1].strip()]


def test_it_has_the_suggestions(browser, bench):
    result = show(browser, bench, ROOT / "kernels" / "copy" / "copy.yaml")
    suggestion = result.report["estimate"]["programs"][0]["suggestions"][0]
    assert f"{suggestion['change']}: {suggestion['cycles']:,} cycles" in browser.each(".help")[0]


def test_each_of_550_riscs_has_a_column_as_high_as_its_time(browser, matmul):
    browser.open(matmul[0])
    whole = matmul[1]["estimate"]["cycles"]
    [height] = set(browser.each(".columns svg", "e.clientHeight"))
    columns = dict(browser.each(".risc", f"""[{TOOLTIP}.split(':')[0], Object.fromEntries(
        [...e.querySelectorAll('rect')].map(e => [e.classList[0], {BOX}]))]"""))
    assert len(columns) == len(matmul[1]["riscs"]) == 550
    for risc in matmul[1]["riscs"]:
        boxes = columns["core ({},{}) {}".format(*risc["core"], risc["risc"])]
        assert all(box["width"] > 5 for box in boxes.values())
        for kind, cycles in risc["spent"].items():
            drawn = boxes[kind]["height"] if kind in boxes else 0
            assert drawn == pytest.approx(height * cycles / whole, abs=0.2)
    assert len(browser.each(".group")) == 5


@pytest.mark.parametrize("width, scheme", [(1400, "light"), (360, "dark")])
def test_it_fits_the_window_and_its_colours_differ(browser, matmul, width, scheme):
    browser.open(matmul[0], width, scheme)
    assert browser.evaluate("document.documentElement.scrollWidth") <= width
    assert min(browser.each(".core text", f"{BOX}.height")) >= 7

    def lightness(colour):
        red, green, blue = (int(part) / 255 for part in re.findall(r"\d+", colour))
        return 0.21 * red ** 2.2 + 0.72 * green ** 2.2 + 0.07 * blue ** 2.2

    def colours(selector):
        return browser.each(selector, "getComputedStyle(e).backgroundColor")

    [paper] = map(lightness, colours("body"))
    assert (paper < 0.5) == (scheme == "dark")
    contrasts = [abs(lightness(colour) - paper) for colour in colours(".legend [class^=load]")]
    assert len(contrasts) == 6 and contrasts == sorted(set(contrasts))
    kinds = list(matmul[1]["riscs"][0]["spent"])
    browser.evaluate(f"""document.body.innerHTML = {kinds}.map(
        kind => `<p class=legend><i class=${{kind}}></i>`).join('')""")
    assert len(set(colours("i")) - {"rgba(0, 0, 0, 0)"}) == len(kinds)


@pytest.mark.parametrize("board, banks", [("p150", 8), ("p100", 7), ("n150", 12)])
def test_one_risc_and_the_links_that_it_loads(browser, bench, board, banks):
    result = show(browser, bench, reads(bench), "--device", board)
    result.assert_clean()
    [risc] = result.report["riscs"]
    [bar] = browser.each(".bar", BOX)
    for kind, box in browser.each(".bar i", f"[e.className, {BOX}]"):
        assert box["width"] / bar["width"] == pytest.approx(risc["spent"][kind] / risc["cycles"],
                                                            abs=0.002)
    [zone] = browser.each(".zones tbody tr", "[...e.cells].map(cell => cell.innerText)")
    assert zone[1:4] == [f"{risc['zones'][0]['cycles']:,}", str(PAGES), "one page"]

    places = [centre(box) for box in browser.each(".core rect, .bank rect", BOX)]
    assert len(set(places)) == len(places)
    assert len(browser.each(".bank")) == 2 * len(browser.each(".banks li")) == 2 * banks
    assert browser.each("figure", "e.querySelectorAll('.link').length > 0") == [True, False]

    # All that the banks send goes into the one core.
    loads = {tooltip.split(":")[0]: percentage(tooltip)
             for tooltip in browser.each(".link", TOOLTIP)}
    into_core = "NOC 0's link into core (0,0)"
    assert loads[into_core] == max(loads.values()) == pytest.approx(
        sum(load for name, load in loads.items() if "out of DRAM" in name), rel=0.1)
    assert browser.each(".busiest + .link", TOOLTIP)[0].startswith(into_core)
    assert into_core in browser.each("figcaption")[0]


def test_the_link_that_bounds_a_stream_is_the_one_outlined(browser, bench):
    flags = ["--html", bench.folder / "page.html"]
    bound = traffic(bench, WRITE, 50, 8192, configs=["writer"], flags=flags)["estimate"]["bound"]
    browser.open(bench.folder / "page.html")
    [outlined] = browser.each(".busiest + .link", TOOLTIP)
    assert outlined.split(":")[0] == bound.split(", which")[0] == "NOC 1's link out of core (0,0)"


def test_an_arrow_joins_the_tiles_that_it_names_even_round_the_edge(browser, matmul):
    browser.open(matmul[0])
    for figure, forward in (("figure:first-child", 1), ("figure:last-child", -1)):
        tiles = dict(browser.each(f"{figure} :is(.core, .bank)", f"""[
            {TOOLTIP}.split(/[:\\n]/)[0], (e => [e.x, e.y])(e.firstChild.getBBox())]"""))
        arrows = browser.each(f"{figure} .link:not(.port)", f"""[{TOOLTIP},
            [...e.querySelectorAll('path')].map(e => e.getAttribute('d'))]""")
        offsets, halves = Counter(), Counter()
        for tooltip, paths in arrows:
            start, end = re.search("from (.*) to (.*):", tooltip).groups()
            lines = [[int(number) for number in re.findall(r"\d+", path)] for path in paths]
            assert all(forward * (x1 - x0 + y1 - y0) > 0 for x0, y0, x1, y1 in lines)
            halves[len(lines)] += 1
            for side, name, point in ((0, start, lines[0][:2]), (1, end, lines[-1][2:])):
                if name in tiles:
                    offsets[side, tiles[name][0] - point[0], tiles[name][1] - point[1]] += 1
        # A tile is at one offset from the start of its arrows, and one for each axis from the ends.
        assert Counter(side for side, *_ in offsets) == {0: 1, 1: 2}
        assert set(halves) == {1, 2}


def test_names_stay_text(browser, bench):
    markup = "<script>document.title=1<'&amp;"
    case = reads(bench, **program(f'{markup}".cpp'))
    zone = b'</td><img src=x onerror=alert(1)>\\"\\xff<b>\\033'
    (bench.folder / f'{markup}".cpp').write_bytes(
        READS.encode().replace(b"one page", zone).replace(
            b"_barrier();", b"_barrier(); // </table><script>\xe9<i>\xf0<u>"))
    case = case.rename(case.with_name(os.fsdecode(b"<h2>\xe9<p>.yaml")))
    done = cradle("run", case, "--html", bench.folder / "page.html", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    (bench.folder / "page.html").read_text("utf-8")
    browser.open(bench.folder / "page.html")
    assert browser.each("script, img, u, h1 *, h3 *, .source *, .zones td:nth-child(n+2) *") == []
    assert browser.each("h1") == ["<h2>\\xe9<p>.yaml"]
    assert browser.evaluate("document.title").startswith("<h2>\\xe9<p>.yaml")
    assert browser.each(".group h3") == [f'{markup}".cpp']
    assert f'{markup}".cpp' in browser.each(".core.used", TOOLTIP)[0]
    assert '</td><img src=x onerror=alert(1)>"\\xff<b>\\x1b' in browser.each(".zones td")
    assert browser.each(".source")[0].endswith("// </table><script>\\xe9<i>\\xf0<u>")


def test_each_program_has_its_part_and_the_longest_is_open(browser, bench):
    result = show(browser, bench, reads(bench, programs=[program(pages=n) for n in (2, PAGES, 8)]))
    assert browser.each("details", "e.open") == [False, True, False]
    assert browser.each("details", "e.querySelectorAll('figure').length") == [2, 2, 2]
    estimate = result.report["estimate"]
    for text, part in zip(browser.each(".figures"), [estimate, *estimate["programs"]], strict=True):
        assert f"{part['cycles']:,} cycles" in text


def test_a_launch_that_hangs_replaces_the_old_page(browser, bench):
    show(browser, bench, reads(bench))
    assert show(browser, bench, reads(bench), "-D", "HANGS").kinds == {"deadlock"}
    assert browser.each(".fails")[0].startswith("Error deadlock: ")
    assert browser.each(".note") == ["There is no estimate: not every kernel ran to its end."]
    assert browser.each("svg") == []


def test_it_repeats_exactly(matmul, tmp_path):
    cradle("run", MATMUL, "--html", tmp_path / "again.html", "--seed", 3, "--no-sanitize")
    assert (tmp_path / "again.html").read_bytes() == matmul[0].read_bytes()


def test_a_suite_writes_one_for_each_case(bench):
    folder = bench.folder / "pages"
    assert cradle("test", reads(bench), "--html", folder, "--coverage", "lines.info",
                  cwd=bench.folder).returncode == 0
    cradle("run", reads(bench), "--html", bench.folder / "page.html")
    assert [(path.name, path.read_bytes()) for path in folder.iterdir()] == [
        ("case.html", (bench.folder / "page.html").read_bytes())]
    done = cradle("test", reads(bench), "--html", folder, "-D", "HANGS")
    assert "cradle run" in done.stdout and "--html" not in done.stdout


@pytest.mark.parametrize("line, complaint", [
    ("run case.yaml --html reads.cpp", "would replace"),
    ("run case.yaml --html case.yaml", "would replace"),
    ("run case.yaml --html same --trace same", "would both write"),
    ("run case.yaml --html .", "needs the name of a file"),
    ("run case.yaml --html case.yaml/page.html --trace trace.json", "page.html"),
    ("run case.yaml --html page.html -D kernel_main=", "error"),
    ("test case.yaml --html reads.cpp", "needs a folder"),
])
def test_nothing_is_written_after_a_mistake(bench, line, complaint):
    reads(bench)
    before = {path: path.read_bytes() for path in bench.folder.iterdir()}
    done = cradle(*line.split(), cwd=bench.folder)
    assert done.returncode == 2 and complaint in done.stdout + done.stderr
    assert {path: path.read_bytes() for path in bench.folder.iterdir()} == before
