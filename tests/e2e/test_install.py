"""The main job from each kind of installation, with the checkout out of reach."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from harness import BUILD, ROOT

# What `make test` exports would lead back to the checkout, or to its jobs.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not re.match("PYTHONPATH|CRADLE_BUILD|BUILD|MAKE|MFLAGS|PYTEST|PIP_", name)}
ENVIRONMENT.update(SETUP="no", PIP_NO_INDEX="1", PIP_NO_CACHE_DIR="1",
                   PIP_DISABLE_PIP_VERSION_CHECK="1")


def call(*command, cwd=None, **more):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env={**ENVIRONMENT, **more},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900)
    assert done.returncode == 0, done.stdout
    return done.stdout


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


def copy_checkout(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(
        ".*", "build", BUILD.name, "tests", "__pycache__", "*.egg-info"))
    return folder


def borrow_objects(folder):
    """Make's variables for a build that links afresh, but compiles none of the host's files."""
    shutil.copytree(BUILD / "obj", folder / "obj", ignore=shutil.ignore_patterns("*.d"))
    for made in (folder / "obj").rglob("*.o"):
        os.utime(made, (2**32, 2**32))  # newer than any fresh copy of its source
    return {"BUILD": str(folder)}


@pytest.fixture
def project(tmp_path):
    """A user's folder: a case with its kernels, and a test."""
    shutil.copytree(ROOT / "kernels" / "add", tmp_path / "project" / "kernels" / "add")
    (tmp_path / "project" / "test_example.py").write_text(example("python.md", "python"))
    return tmp_path / "project"


def check_main_job(project, command, *pytest_command, **more):
    assert "sum is as expected" in call(command, "run", "kernels/add/add.yaml", cwd=project)
    assert "1 passed" in call(*pytest_command, "--basetemp=base", cwd=project, **more)


def pip_install(venv, what, **more):
    """Returns the command, and the words that run pytest."""
    call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", venv)
    python = venv / "bin" / "python"
    call(python, "-m", "pip", "install", "--no-build-isolation", what, **more)
    return venv / "bin" / "cradle", python, "-m", "pytest"


def test_make_install(tmp_path, project):
    source, build = copy_checkout(tmp_path / "source"), tmp_path / "build"
    staged = ["PREFIX=/opt/cradle", f"DESTDIR={tmp_path}/it's staged"]
    call("make", "-j2", "install", *staged, cwd=source, **borrow_objects(build))
    tree = tmp_path / "moved"
    shutil.copytree(tmp_path / "it's staged/opt/cradle", tree, symlinks=True)
    call("make", "uninstall", *staged, cwd=source, BUILD=str(build))
    assert [path for path in (tmp_path / "it's staged").rglob("*") if not path.is_dir()] == []
    shutil.rmtree(source)
    shutil.rmtree(build)

    command = tmp_path / "link"
    command.symlink_to(tree / "bin" / "cradle")
    check_main_job(project, command, sys.executable, "-m", "pytest", "-p", "cradle.pytest_plugin",
                   PYTHONPATH=str(tree / "share/cradle/python"))
    assert (tree / "share/cradle/schema/case.schema.json").exists()
    assert "kernel_main" in call(command, "debug", "kernels/add/add.yaml", "--", "-batch",
                                 "-ex", "backtrace", cwd=project)

    (project / "main.c").write_text(example("installing.md", "c"))
    flags = call("pkg-config", "--cflags", "--libs", "cradle",
                 PKG_CONFIG_PATH=str(tree / "lib/pkgconfig"))
    call("gcc", "-Wall", "-Werror", "main.c", *shlex.split(flags), cwd=project)
    (tree / "lib/libcradle.so").unlink()  # only the linker may need it
    assert "sum is as expected" in call("./a.out", "kernels/add/add.yaml", cwd=project,
                                        LD_LIBRARY_PATH=str(tree / "lib"))

    page = call("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0",
                tree / "share/man/man1/cradle.1")
    assert "warning:" not in page and call(command, "--version").strip() in page
    for name in "run", "test", "compile", "debug":
        assert set(re.findall(r"--[\w-]+", call(command, name, "--help"))) <= set(
            re.findall(r"--[\w-]+", page))


def test_a_wheel_built_from_the_source_distribution(tmp_path, project):
    source, build = copy_checkout(tmp_path / "source"), tmp_path / "build"
    call(sys.executable, "-c", "import setuptools.build_meta as b; b.build_sdist('..')", cwd=source)
    call(sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "--no-deps", "-w", tmp_path,
         *tmp_path.glob("*.tar.gz"), **borrow_objects(build))
    [wheel] = tmp_path.glob("cradle-*-py3-none-linux_*.whl")
    shutil.rmtree(source)
    shutil.rmtree(build)
    check_main_job(project, *pip_install(tmp_path / "venv", wheel))
    assert list(tmp_path.glob("venv/lib/*/site-packages/cradle/py.typed"))


def test_pip_install_from_git(tmp_path, project):
    source, build = copy_checkout(tmp_path / "source"), tmp_path / "build"
    for command in ["init"], ["add", "."], ["commit", "-m", "All"]:
        call("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *command,
             cwd=source)
    installed = pip_install(tmp_path / "venv", f"git+{source.as_uri()}", **borrow_objects(build))
    shutil.rmtree(source)
    shutil.rmtree(build)
    check_main_job(project, *installed)
