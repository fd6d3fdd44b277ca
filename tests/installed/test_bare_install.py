"""The wheel works with only the libraries that it declares. `make test` names such a venv with --bare."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

import fracas
from web_staging import Server, fetch

pytestmark = pytest.mark.slow

SOURCE = Path(__file__).parents[2] / "src" / "fracas"
COMPILED_FOLDERS = {"engine", "tactics", "house_rules"}
OF_THE_CLUSTER_EXTRA = {"distributed", "dask"}
IMPORT_EACH = """
import importlib, json, sys
print(json.dumps({name: importlib.import_module(name).__file__ for name in sys.argv[1:]}))
"""


@pytest.fixture
def python(request):
    venv = request.config.getoption("--bare")
    return str(Path(venv).absolute() / "bin" / "python") if venv else sys.executable


def run(*command):
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def libraries_imported_by(path):
    """Inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_every_library_that_the_source_imports_is_installed(python):
    libraries = {each for path in SOURCE.rglob("*.py") for each in libraries_imported_by(path)}
    wanted = libraries - sys.stdlib_module_names - OF_THE_CLUSTER_EXTRA
    assert set(json.loads(run(python, "-c", IMPORT_EACH, *wanted))) >= {"numpy", "jinja2", "rich"}


def test_every_module_loads_and_the_whole_engine_is_compiled_or_none_of_it(python):
    paths = [path.relative_to(SOURCE.parent) for path in SOURCE.rglob("[!_]*.py")]
    modules = {".".join(path.with_suffix("").parts): COMPILED_FOLDERS & set(path.parts) for path in paths}
    files = json.loads(run(python, "-c", IMPORT_EACH, *modules))
    compiled = {name for name, file in files.items() if not file.endswith(".py")}
    assert compiled == {name for name, is_engine in modules.items() if is_engine and fracas.COMPILED}


def test_a_new_encounter_is_simulated_charted_and_printed(python, tmp_path):
    file, report, handout = (tmp_path / name for name in ("tonight.toml", "report.html", "handout.html"))
    command = (python, "-m", "fracas")
    run(*command, "new", file)
    answer = json.loads(run(*command, "sim", file, "--fights", "20", "--json", "--save", report))
    run(*command, "handout", file, "--out", handout)
    assert (answer["fights"], answer["compiled"]) == (20, fracas.COMPILED)
    assert "image/svg" in report.read_text(encoding="utf-8")
    assert "Lantern Jack" in handout.read_text(encoding="utf-8")


def test_the_table_is_served(python, tmp_path):
    server = Server(tmp_path, python)
    try:
        fight = fetch(f"{server.home}/start", {"encounter": "street-fight"}).json["go"]
        assert "Tollgate" in fetch(server.home.partition("/gm/")[0] + fight).text
    finally:
        server.kill()
