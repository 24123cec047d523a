"""The JSON Schema and the manual know the keys and words that the case reader knows.

The reader is asked through its errors: given a name that is like no other, it lists the choices.
"""

import copy
import json
import re

import jsonschema
import pytest
import yaml

from harness import ROOT, cb, cradle, kernel

SCHEMA = json.loads((ROOT / "schema" / "case.schema.json").read_text())
MANUAL = (ROOT / "docs" / "case-format.md").read_text()
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
STRANGE = "z" * 30

CASE = {
    "tensors": {"t": {
        "dtype": "uint32", "shape": [2, 8], "memory": "l1", "data": {"fill": 1},
        "expect": {"fill": 1},
        "shard": {"strategy": "height", "shape": [2, 8], "core_ranges": "all"}}},
    "programs": [{
        "cbs": [cb(0, 32, 2), {"tensor": "t", "format_descriptors": [{"buffer_index": 1}]}],
        "semaphores": [{"id": 0, "core_ranges": "all"}],
        "kernels": [
            kernel("k.cpp", {"processor": "brisc"},
                   runtime_args=[{"core": [0, 0], "args": []}],
                   compile_time_args=[{"accessor": "t", "runtime": ["tensor_shape"]}]),
            kernel("k.cpp", {"compute": {"unpack_to_dest_mode": ["Default"]}},
                   bindings={"tensor": {"t": {"tensor": "t"}}, "scratch": {"s": {"size": 4}}})],
        "stand_ins": [{"drain": 0, "core_ranges": [0, 0]}]}],
    "waivers": [{"kind": "race", "at": "k.cpp:1"}],
}

# Where CASE has a map of each of the schema's definitions.
KERNEL = ("programs", 0, "kernels", 0)
BINDINGS = ("programs", 0, "kernels", 1, "bindings")
MAPS = {
    "case": (),
    "tensor": ("tensors", "t"),
    "shard": ("tensors", "t", "shard"),
    "data": ("tensors", "t", "data"),
    "expect": ("tensors", "t", "expect"),
    "program": ("programs", 0),
    "cb": ("programs", 0, "cbs", 0),
    "format_descriptor": ("programs", 0, "cbs", 1, "format_descriptors", 0),
    "semaphore": ("programs", 0, "semaphores", 0),
    "kernel": KERNEL,
    "config": (*KERNEL, "config"),
    "compute_config": ("programs", 0, "kernels", 1, "config", "compute"),
    "bindings": BINDINGS,
    "tensor_binding": (*BINDINGS, "tensor", "t"),
    "scratchpad": (*BINDINGS, "scratch", "s"),
    "runtime_entry": (*KERNEL, "runtime_args", 0),
    "form": (*KERNEL, "compile_time_args", 0),
    "stand_in": ("programs", 0, "stand_ins", 0),
    "pattern": ("waivers", 0),
}
DEFINITIONS = {"case": SCHEMA, **SCHEMA["definitions"]}
WORDS = [("case", "device"), ("tensor", "layout"), ("tensor", "memory"), ("shard", "strategy"),
         ("shard", "orientation"), ("cb", "data_format"), ("kernel", "config"),
         ("config", "processor"), ("config", "noc_mode"), ("form", "runtime"),
         ("compute_config", "math_fidelity"), ("compute_config", "unpack_to_dest_mode"),
         ("pattern", "kind")]


def case_and_map(name):
    found = case = copy.deepcopy(CASE)
    for step in MAPS[name]:
        found = found[step]
    return case, found


def refusal(bench, case):
    bench.source("k.cpp", "void kernel_main() {}")
    done = cradle("run", bench.case(**case))
    assert done.returncode == 2
    assert not VALIDATOR.is_valid(case)
    return done.stdout + done.stderr


def choices(bench, case):
    return set(re.search("the choices are: (.*)", refusal(bench, case))[1].split(", "))


def words_of(schema):
    while "enum" not in schema:
        if "$ref" in schema:
            schema = DEFINITIONS[schema["$ref"].split("/")[-1]]
        else:
            schema = schema.get("items") or (schema.get("anyOf") or schema["allOf"])[0]
    return set(map(str, schema["enum"]))


def test_the_schema_is_sound_and_every_map_is_probed(bench):
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert {name for name, schema in DEFINITIONS.items() if "properties" in schema} == set(MAPS)
    VALIDATOR.validate(CASE)
    bench.source("k.cpp", "void kernel_main() {}")
    bench.run(bench.case(**CASE)).assert_clean()


@pytest.mark.parametrize("name", sorted(set(MAPS) - {"form"}))
def test_keys_agree(bench, name):
    case, found = case_and_map(name)
    found[STRANGE] = 1
    assert choices(bench, case) == set(DEFINITIONS[name]["properties"])


def test_forms_agree(bench):
    case, form = case_and_map("form")
    form.clear()
    form[STRANGE] = 1
    names = choices(bench, case)
    assert names == {one["required"][0] for one in DEFINITIONS["form"]["oneOf"]}
    keys = set()
    for name in names:
        form[name] = 1
        keys |= choices(bench, case)
        del form[name]
    assert keys == set(DEFINITIONS["form"]["properties"])


@pytest.mark.parametrize("name, key", WORDS)
def test_words_agree(bench, name, key):
    case, found = case_and_map(name)
    found[key] = [STRANGE] if isinstance(found.get(key), list) else STRANGE
    assert choices(bench, case) == words_of(DEFINITIONS[name]["properties"][key])


@pytest.mark.parametrize("name, key", [(name, key) for name in MAPS
                                       for key in DEFINITIONS[name].get("required", [])])
def test_the_reader_needs_what_the_schema_requires(bench, name, key):
    case, found = case_and_map(name)
    del found[key]
    assert f"'{key}' is missing" in refusal(bench, case)


def test_every_key_is_described_and_in_the_manual():
    code = " ".join(re.findall("`+([^`]+)`+", MANUAL))
    quoted = set(re.findall(r"[$\w]+", code))
    for name in MAPS:
        for key, schema in DEFINITIONS[name]["properties"].items():
            assert schema["description"] and key in quoted, key


def test_the_projects_cases_and_the_manuals_examples_fit():
    paths = [*ROOT.glob("kernels/**/*.yaml"), *ROOT.glob("tests/fuzz/*.yaml")]
    texts = [path.read_text() for path in paths]
    texts += re.findall("```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert len(texts) > 5
    for case in map(yaml.safe_load, texts):
        is_part_of_a_kernel = "runtime_args" in case
        VALIDATOR.validate({"kernels": [kernel("k.cpp", **case)]} if is_part_of_a_kernel else case)


def test_the_manuals_first_example_passes(bench):
    bench.source("case.yaml", re.search("```yaml\n(.*?)```", MANUAL, re.DOTALL)[1])
    bench.run(bench.folder / "case.yaml", "--kernel-path", ROOT / "kernels" / "copy").assert_clean()
