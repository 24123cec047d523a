"""scripts/setup and its place in the Makefile, on a mock machine whose apt installs empty tools."""

import shutil
import subprocess

import pytest

from harness import ROOT

BASICS = "bash cat dirname env find grep ln make mkdir rm sed sh sort tr true uniq".split()

# A mock tool's text. The folder `known` has a file for each package of the release, which holds its
# version; `installed` has one for each package on the machine.
MOCKS = {
    "id": 'echo "$MOCK_UID"',
    "sudo": '[ "$1" = -n ] && shift; [ "$MOCK_SUDO" = yes ] && MOCK_UID=0 exec "$@"',
    "apt-cache": 'for p; do :; done; [ -f "$M/known/$p" ] && echo "  Candidate: 1:99.2-1"',
    "apt-get": """
        [ "$MOCK_UID" = 0 ] || exit 100
        echo "apt-get $*"
        case " $* " in *" update "*) exit "$MOCK_UPDATE";; esac
        names=$(echo "$*" | sed 's/.*--no-install-recommends//')
        for p in $names; do [ -f "$M/known/$p" ] || exit 100; done
        for p in $names; do
            : > "$M/installed/$p"
            for tool in $(cat "$M/known/$p"); do ln -sf "$M/tools/$tool" "$M/bin/$tool"; done
        done""",
}
TOOLS = {
    "pkg-config": 'grep -qs "library *$2 .*" "$M/packages.txt" && '
                  '[ -f "$M/installed/$(sed -n "s/.*library *$2  *//p" "$M/packages.txt")" ]',
    "riscv64-unknown-elf-g++": """
        case $1 in
        -dumpversion) echo 99.2.0;;
        -print*) [ -f "$M/installed/picolibc-riscv64-unknown-elf" ] && echo /specs || echo specs;;
        *) [ -f "$M/installed/libstdc++-99-dev" ];;
        esac""",
    "gcc": "", "qemu-system-riscv32": "", "gdb-multiarch": "",
}
RUN_PACKAGES = {
    "gcc": "gcc", "pkg-config": "pkg-config", "qemu-system-misc": "qemu-system-riscv32",
    "gcc-riscv64-unknown-elf": "riscv64-unknown-elf-g++", "picolibc-riscv64-unknown-elf": "",
    "libstdc++-99-dev": "", "libglib2.0-dev": "", "libyaml-dev": "", "libjansson-dev": "",
    "libdw-dev": "", "libelf-dev": "", "libxxhash-dev": "",
}


class Machine:
    """Its PATH holds only mocks and a few basic tools, so nothing real can be installed."""

    def __init__(self, folder):
        self.folder = folder
        self.variables = {"M": str(folder), "PATH": str(folder / "bin"), "PYTHON": "no-python",
                          "MOCK_UID": "0", "MOCK_SUDO": "no", "MOCK_UPDATE": "0"}
        for name in ("bin", "tools", "known", "installed"):
            (folder / name).mkdir()
        shutil.copy(ROOT / "packages.txt", folder)
        for name in BASICS:
            (folder / "bin" / name).symlink_to(shutil.which(name))
        for place, scripts in (("bin", MOCKS), ("tools", TOOLS)):
            for name, text in scripts.items():
                (folder / place / name).write_text(f"#!/bin/sh\n{text}\n")
                (folder / place / name).chmod(0o755)
        for package, tools in RUN_PACKAGES.items():
            self.offer(package, tools)

    def offer(self, package, tools):
        (self.folder / "known" / package).write_text(tools)

    @property
    def installed(self):
        return {path.name for path in (self.folder / "installed").iterdir()}

    def run(self, *command, **variables):
        return subprocess.run(command, env=self.variables | variables, cwd=ROOT, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=60)

    def setup(self, *groups, **variables):
        return self.run("scripts/setup", *groups, **variables)

    def make(self, *words, **variables):
        return self.run("make", f"BUILD={self.folder}/build", "PYTHON=no-python", *words,
                        **variables)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_a_bare_machine_gets_the_packages_and_is_told_first(machine):
    done = machine.setup("run")
    assert done.returncode == 0, done.stdout
    assert machine.installed == set(RUN_PACKAGES)
    assert set(RUN_PACKAGES) <= set(done.stdout.splitlines()[0].split())


def test_a_complete_machine_hears_nothing(machine):
    machine.setup("run")
    done = machine.setup("run")
    assert (done.returncode, done.stdout) == (0, "")


def test_only_what_is_missing_is_installed(machine):
    machine.setup("run")
    (machine.folder / "installed" / "libdw-dev").unlink()
    assert "Installing: libdw-dev\n" in machine.setup("run").stdout


def test_a_release_that_has_split_qemu_gets_the_new_name(machine):
    machine.offer("qemu-system-misc", "")
    machine.offer("qemu-system-riscv", "qemu-system-riscv32")
    assert machine.setup("run").returncode == 0
    assert machine.installed ^ set(RUN_PACKAGES) == {"qemu-system-misc", "qemu-system-riscv"}


@pytest.mark.parametrize("variables", [{"MOCK_UID": "1000", "MOCK_SUDO": "yes"},
                                       {"MOCK_UPDATE": "100"}], ids=["sudo", "failed update"])
def test_it_also_installs_with(machine, variables):
    assert machine.setup("run", **variables).returncode == 0
    assert machine.installed == set(RUN_PACKAGES)


@pytest.mark.parametrize("has_sudo", [True, False])
def test_without_the_right_it_prints_the_command(machine, has_sudo):
    if not has_sudo:
        (machine.folder / "bin" / "sudo").unlink()
    done = machine.setup("run", MOCK_UID="1000")
    assert (done.returncode, machine.installed) == (1, set())
    assert f"apt-get install {' '.join(RUN_PACKAGES)}\n" in done.stdout


def test_another_system_gets_the_list(machine):
    for tool in ("apt-get", "apt-cache"):
        (machine.folder / "bin" / tool).unlink()
    done = machine.setup("run")
    assert done.returncode == 1
    assert "libjansson-dev" in done.stdout and "apt-get" not in done.stdout


def test_a_package_that_lacks_its_tool_is_a_failure(machine):
    machine.offer("gdb-multiarch", "")
    done = machine.setup("debug")
    assert done.returncode == 1 and "still missing: gdb-multiarch\n" in done.stdout


@pytest.mark.parametrize("groups", [[], ["runs"]])
def test_an_unknown_group_is_refused(machine, groups):
    done = machine.setup(*groups)
    assert done.returncode == 2 and "run debug test lint" in done.stdout


@pytest.mark.parametrize("goals, last", [([], "libxxhash-dev"), (["run"], "libxxhash-dev"),
                                         (["-j4", "test"], "python3-jsonschema"),
                                         (["lint"], "mypy")])
def test_make_asks_for_its_goals_packages_before_it_builds(machine, goals, last):
    done = machine.make(*goals, MOCK_UID="1000")
    assert done.returncode != 0
    assert done.stdout.splitlines()[0].endswith(last)
    assert not (machine.folder / "build").exists()


@pytest.mark.parametrize("words", [["clean"], ["-n", "run"], ["SETUP=no", "run"]])
def test_make_installs_nothing_for(machine, words):
    assert "Cradle needs" not in machine.make(*words).stdout
    assert not machine.installed
