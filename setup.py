"""Compile the engine with mypyc: all of it or, with no C compiler, none of it."""

import hashlib
import shutil
import subprocess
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
    if COMPILED_FOLDERS.intersection(path.parts) and path.name != "__init__.py"
)
FLAGS = [
    # A fused multiply-add rounds differently from Python, and tactics compare floats.
    "-ffp-contract=off",
    # Looking for warnings in so large a file takes longer than compiling it.
    "-w",
    "-Wno-all",
]
GCC_FLAGS = [
    *FLAGS,
    # This lets one rule be inlined into another.
    "-fno-semantic-interposition",
    # This compiles on every core.
    "-flto=auto",
]
# A rule's error paths make it look too large to inline.
INLINING = [
    "--param=max-inline-insns-auto=5000",
    "--param=large-function-growth=3000",
    "--param=large-stack-frame-growth=5000",
]
# It can import only the libraries under [build-system] in pyproject.toml.
REHEARSAL = """
from contextlib import suppress

import fracas
from fracas.analysis.engine.batch import tally_of
from fracas.analysis.engine.paired import rows_of
from fracas.analysis.workers import runner_for
from fracas.files.encounters.loading import examples

for name in examples():
    encounter = fracas.load(name)
    fights = 8000 // len(encounter.seats()) // (1 + len(encounter.house_rules) // 8)
    tally_of(runner_for(encounter), 1, range(fights))
    tally_of(runner_for(encounter.all_plain()), 1, range(8 * fights))
    rows_of(runner_for(encounter), 1, range(fights // 4))
    if len(encounter.seats()) == 2:
        with suppress(fracas.TooBig):
            fracas.exact_odds(encounter.all_plain(), states=60_000)
"""
BUILT = Path("build/engine")


def say(news: str) -> None:
    print(f"fracas: {news}", file=sys.stderr, flush=True)


def build(extensions: list[Extension], folder: Path) -> None:
    command = build_ext(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp = str(folder / "lib"), str(folder / "temp")
    command.force = True
    command.ensure_finalized()
    command.run()


def has_compiler(condition: str = "1") -> bool:
    """Whether an extension builds here, with a compiler of which the C condition is true."""
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        entry = "PyMODINIT_FUNC PyInit_probe(void) { return NULL; }"
        probe.write_text(f"#include <Python.h>\n#if !({condition})\n#error not this one\n#endif\n{entry}\n")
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
    # Other modules are read for their types but not checked, since their libraries are not there in a build.
    arguments = ["--follow-imports=silent", f"--cache-dir={work / 'mypy'}", *map(str, SOURCES)]
    extensions = mypycify(arguments, target_dir=str(work), group_name="fracas.compiled", debug_level="0")
    engine = extensions[0]  # The rest are stubs that load each module from it.
    if has_compiler("__GNUC__ >= 10 && !defined(__clang__)"):
        # Guided by a profile, GCC inlines the rules that run often, which makes fights a third faster.
        flags = engine.extra_compile_args + GCC_FLAGS
        engine.extra_compile_args = engine.extra_link_args = [
            *flags,
            "-fprofile-generate",
            "--param=inline-unit-growth=0",
        ]
        build(extensions, work)
        rehearse(work)
        engine.extra_compile_args = engine.extra_link_args = [*flags, "-fprofile-use", *INLINING]
        build([engine], work)
    else:
        engine.extra_compile_args = engine.extra_compile_args + ([] if sys.platform == "win32" else FLAGS)
        build(extensions, work)
    (work / "lib").rename(into)


def rehearse(work: Path) -> None:
    """Simulates and solves the bundled examples, to give the compiler its profile."""
    stage = work / "stage"
    for folder in (Path("src"), work / "lib"):
        shutil.copytree(folder, stage, dirs_exist_ok=True)
    subprocess.run([sys.executable, "-c", REHEARSAL], cwd=stage, check=True)


class BuildEngine(build_ext):
    def run(self) -> None:
        if self.editable_mode:  # A compiled module inside src/ would shadow its source.
            return
        engine = BUILT / fingerprint()
        if not engine.exists():
            if not has_compiler():
                say("found no C compiler with Python's headers: installing uncompiled, which is slower")
                return
            say("compiling the engine, which takes a few minutes")
            self.run_command("egg_info")  # The rehearsal finds the games by their entry points.
            compile_engine(engine)
        shutil.copytree(engine, self.build_lib, dirs_exist_ok=True)


# The empty extension marks the wheel as platform-specific; BuildEngine supplies the real ones.
setup(ext_modules=[Extension("fracas.compiled", [])], cmdclass={"build_ext": BuildEngine})
