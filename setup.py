"""Compile the engine with mypyc: all of it or, with no C compiler, none of it."""

import hashlib
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

COMPILED_FOLDERS = {"engine", "tactics", "house_rules"}
SOURCES = sorted(
    path
    for path in Path("src/fracas").rglob("*.py")
    if path.parent.name in COMPILED_FOLDERS and path.name != "__init__.py"
)
FLAGS = [
    # Lets one rule be inlined into another inside the shared library.
    "-fno-semantic-interposition",
    # A fused multiply-add rounds differently from Python, and tactics compare floats.
    "-ffp-contract=off",
]
BUILT = Path("build/engine")


def say(news: str) -> None:
    print(f"fracas: {news}", file=sys.stderr, flush=True)


def build(extensions: list[Extension], folder: Path) -> None:
    command = build_ext(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp = str(folder / "lib"), str(folder / "temp")
    command.ensure_finalized()
    command.run()


def has_compiler() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        try:
            build([Extension("probe", [str(probe)])], Path(folder))
        except (BaseError, CCompilerError):
            return False
    return True


def fingerprint() -> str:
    """Changes whenever the compiled engine would."""
    from mypy.version import __version__ as mypy_version

    digest = hashlib.sha256(f"{mypy_version} {sysconfig.get_config_var('EXT_SUFFIX')}".encode())
    for path in [Path("setup.py"), *SOURCES]:
        digest.update(path.as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def compile_engine(into: Path) -> None:
    from mypyc.build import mypycify

    shutil.rmtree(BUILT, ignore_errors=True)
    work = BUILT / "work"
    arguments = [f"--cache-dir={work / 'mypy'}", *map(str, SOURCES)]
    extensions = mypycify(arguments, target_dir=str(work), group_name="fracas.compiled")
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
    build(extensions, work)
    (work / "lib").rename(into)


class BuildEngine(build_ext):
    def run(self) -> None:
        if self.editable_mode:  # A compiled module inside src/ would shadow its source.
            return
        engine = BUILT / fingerprint()
        if not engine.exists():
            if not has_compiler():
                say("found no C compiler with Python's headers: installing uncompiled, which is slower")
                return
            say("compiling the engine, which takes a minute or two")
            compile_engine(engine)
        shutil.copytree(engine, self.build_lib, dirs_exist_ok=True)


# The empty extension marks the wheel as platform-specific; BuildEngine supplies the real ones.
setup(ext_modules=[Extension("fracas.compiled", [])], cmdclass={"build_ext": BuildEngine})
