"""Puts the tree of `make install` inside the Python package. pyproject.toml has the rest."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

HEADER = Path("host/include/cradle.h").read_text()


class BuildWithTree(build_py):
    def run(self):
        make = ["make", f"-j{os.cpu_count() or 1}"]
        if self.editable_mode:  # the package then finds the checkout's build/
            subprocess.run(make, check=True)
            return
        super().run()
        tree = Path(self.build_lib, "cradle", "prefix").absolute()
        subprocess.run([*make, "install", f"PREFIX={tree}", "DESTDIR="], check=True)
        (tree / "lib" / "libcradle.so").unlink()  # a wheel would turn the link into a second copy


class NativeDistribution(Distribution):
    def has_ext_modules(self):
        return True

    def get_command_class(self, command):
        """ctypes ties the wheel to this platform, but to no version of Python."""
        usual = super().get_command_class(command)
        if command != "bdist_wheel":
            return usual
        tag = ("py3", "none", re.sub(r"[-.]", "_", sysconfig.get_platform()))
        return type(command, (usual,), {"get_tag": lambda _: tag})


setup(version=re.search(r'CRADLE_VERSION "(.*)"', HEADER)[1],
      distclass=NativeDistribution,
      cmdclass={"build_py": BuildWithTree},
      options={"build": {"build_base": "build/python"}})
