"""Metal 2.0 kernels in cases, and under `cradle compile`."""

import json

import numpy as np
import pytest

from debugging import debug
from harness import ONE_CORE, ROOT, TEST_KERNELS, cb, cradle, line_of, marked_lines

KERNELS = ROOT / "tests" / "e2e" / "metal2"
TWO_CORES = [[0, 0, 1, 0]]
TILES = {"dtype": "bfloat16", "shape": [64, 128], "layout": "tile"}


def entry(name, config="reader", cores=ONE_CORE, **more):
    return {"kernel_source": str(KERNELS / name), "config": config, "core_ranges": cores, **more}


def pipeline():
    share = {"first": {"split_start": 8}, "count": {"split_count": 8}}
    return {
        "tensors": {"a": {**TILES, "data": {"random": 1}}, "b": dict(TILES)},
        "cbs": [cb(index, 2048, 2, TWO_CORES, "bfloat16") for index in (3, 9)],
        "kernels": [
            entry("reader.cpp", "reader", TWO_CORES, named_compile_time_args={"block": 2},
                  named_runtime_args=share,
                  bindings={"dfb": {"pages": 3}, "tensor": {"source": "a"}}),
            entry("double.cpp", "compute", TWO_CORES, named_common_runtime_args={"count": 4},
                  bindings={"dfb": {"in": 3, "out": 9}}),
            entry("writer.cpp", "writer", TWO_CORES, named_compile_time_args={"bytes": 2048},
                  named_runtime_args=dict(share),
                  bindings={"dfb": {"pages": 9}, "tensor": {"target": "b"}})]}


@pytest.mark.quick
def test_a_reader_a_compute_kernel_and_a_writer(bench):
    result = bench.run(bench.case(**pipeline()))
    result.assert_clean()
    assert result.tensor("a").any()
    np.testing.assert_array_equal(result.tensor("b"), 2 * result.tensor("a"))


def test_a_finding_has_its_line_in_the_entry(bench):
    case = pipeline()
    case["kernels"][2]["named_runtime_args"]["first"] = "4 * i + 1"
    result = bench.run(bench.case(**case))
    assert result.lines("out-of-bounds") == marked_lines((KERNELS / "writer.cpp").read_text())


def test_the_debugger_starts_in_the_entry(bench):
    session = debug(bench.case(**pipeline()), ["--core", "1,0", "--risc", "brisc"],
                    "backtrace", "break writer.cpp:10", "continue", "print page")
    assert "write_pages<2048>" in session.answers[0] and "= 4" in session.answers[-1]


def test_every_kind_of_name_gives_its_value(bench):
    def sharded(rows):
        return {"dtype": "uint32", "shape": [2 * rows, 16], "memory": "l1",
                "shard": {"strategy": "height", "shape": [rows, 16], "core_ranges": TWO_CORES}}
    result = bench.run(bench.case(
        tensors={"seen": sharded(1), "near": {**sharded(2), "data": {"arange": 500}},
                 "far": {"dtype": "uint32", "shape": [2, 16], "data": {"arange": 100}}},
        cbs=[cb(7, 32, 1, TWO_CORES)],
        semaphores=[{"id": 5, "core_ranges": TWO_CORES, "initial_value": 77}],
        kernels=[entry(
            "names.cpp", "reader", TWO_CORES,
            named_compile_time_args={"primes": [2, 3, 5]}, compile_time_args=[1000, 30, 0],
            named_runtime_args={"own_pair": [40, {"per_core": [41, 42]}], "own": "10 + i"},
            named_common_runtime_args={"shared_pair": [50, 51], "shared": 200},
            runtime_args=["60 + i"], common_runtime_args=[70, 71],
            bindings={"scratch": {"pad": {"size": 64, "data_format": "uint32"}},
                      "tensor": {"tables": ["far", "near"], "seen": "seen", "far": "far",
                                 "near": {"tensor": "near", "dynamic_tensor_shape": True}},
                      "sem": {"ready": 5}, "dfb": {"buffer": 7}})]))
    result.assert_clean()
    rest = [3, 77, 16, 24, 119, 519, 7, 1, 1]
    assert result.tensor("seen").tolist() == [[215, 40, 41, 51, 60, 71, 2000, *rest],
                                              [216, 40, 42, 51, 61, 71, 1030, *rest]]


def scratch_case(fault, size=64):
    return {"tensors": {"table": {"dtype": "uint32", "shape": [1, 32], "data": {"fill": 1}}},
            "kernels": [entry("scratch.cpp", named_runtime_args={"fault": fault},
                              bindings={"scratch": {"pad": size}, "tensor": {"table": "table"}})]}


@pytest.mark.parametrize("fault, mark, kind, words", [
    (0, "index", "assert", "index < size()"),
    (1, "pointer", "out-of-bounds", "just past the end of scratch::pad, which has 64 bytes"),
    (2, "transfer", "out-of-bounds", "64 bytes past the end of scratch::pad"),
    (3, "unwritten", "uninitialized", "scratch::pad, +4"),
])
def test_a_scratchpad_is_checked(bench, fault, mark, kind, words):
    result = bench.run(bench.case(**scratch_case(fault)))
    assert result.kinds == {kind} and words in result.output, result.output
    assert line_of((KERNELS / "scratch.cpp").read_text(), f"<- {mark}") in result.lines(kind)


def test_a_scratchpad_must_fit(bench):
    result = bench.run(bench.case(**scratch_case(0, size=1500000)))
    assert result.status == 2 and "scratch::pad does not fit in L1" in result.output


def handshake_case():
    tile = {"dtype": "bfloat16", "shape": [32, 32], "layout": "tile", "memory": "host"}
    return {"tensors": {"a": {**tile, "data": {"random": 1}},
                        "b": {**tile, "expect": {"tensor": "a"}}},
            "cbs": [cb(index, 2048, 1, data_format="bfloat16") for index in (0, 1)],
            "semaphores": [{"id": 0, "core_ranges": ONE_CORE}],
            "kernels": [entry("handshake.cpp", "compute",
                              bindings={"dfb": {"in": 0, "out": 1}, "sem": {"packed": 0}})],
            "stand_ins": [{"feed": 0, "tensor": "a", "core_ranges": ONE_CORE},
                          {"drain": 1, "tensor": "b", "core_ranges": ONE_CORE}]}


def test_a_compute_kernels_semaphore(bench):
    case = bench.case(**handshake_case())
    bench.run(case).assert_clean()
    assert bench.run(case, "-D", "NO_POST").kinds == {"deadlock"}
    assert "on Wormhole a compute kernel cannot" in bench.run(case, "--device", "n150").output


@pytest.mark.parametrize("index, path, words", [
    (0, "named_compile_time_args.block", "uses args::block, which it is not given: add it to "
     "named_compile_time_args, named_runtime_args or named_common_runtime_args"),
    (0, "bindings.dfb", "uses dfb::pages, which it is not given: add it to 'dfb' in bindings"),
    (0, "bindings.tensor", "uses tensor::source, which it is not given: add it to 'tensor' in"),
    (1, "bindings.dfb.out", "uses dfb::out, which it is not given"),
    (2, "named_compile_time_args", "write_pages() takes 'bytes', which it is not given: add it to "
     "named_compile_time_args"),
    (2, "named_runtime_args.count", "takes 'count', which it is not given: add it to named_runt"),
])
def test_a_missing_name_gets_one_line(bench, index, path, words):
    case = pipeline()
    *steps, last = path.split(".")
    found = case["kernels"][index]
    for step in steps:
        found = found[step]
    del found[last]
    result = bench.run(bench.case(**case))
    [line] = [line for line in result.output.splitlines() if ".cpp:" in line]
    assert result.status == 2 and words in line and len(result.output.splitlines()) <= 2


def test_a_misspelt_name_gets_a_hint(bench):
    case = pipeline()
    case["kernels"][0]["bindings"]["tensor"] = {"sources": "a"}
    assert "not given (did you mean 'sources'?)" in bench.run(bench.case(**case)).output


def test_a_class_that_no_binding_brings_needs_its_header(bench):
    bench.source("k.cpp",
                 'void kernel_main() { DataflowBuffer b(*dfb::get_token_if_present<"b">()); }')
    kernel = {**entry("", bindings={}), "kernel_source": "k.cpp"}
    output = bench.run(bench.case(kernels=[kernel])).output
    assert "DataflowBuffer, which nothing declares (is an #include missing?)" in output


def test_a_kernels_own_namespace_keeps_the_compilers_error(bench):
    bench.source("k.cpp", "namespace args {}\nvoid kernel_main() { args::mystery(); }")
    done = cradle("compile", bench.folder / "k.cpp")
    assert "'mystery' is not a member of 'args'" in done.stdout + done.stderr


@pytest.mark.parametrize("body", ["get_arg(args::n);", "get_vararg(0);"])
def test_a_kernel_with_no_bindings_is_told_how_to_get_the_names(bench, body):
    bench.source("k.cpp", f"void kernel_main() {{ {body} }}")
    kernel = {**entry("", named_compile_time_args={"n": 1}), "kernel_source": "k.cpp"}
    assert "add 'bindings: {}'" in bench.run(bench.case(kernels=[kernel])).output


@pytest.mark.parametrize("index, change, words", [
    (0, {"named_common_runtime_args": {"block": 1}}, "args::block: the kernel is given that name"),
    (0, {"named_common_runtime_args": {"a-b": 1}}, "args::a-b: that name is no C++ identifier"),
    (0, {"bindings": {"dfb": {"class": 3}}}, "dfb::class: that name is no C++ identifier"),
    (0, {"bindings": {"dfb": {"pages": 4}}}, "dfb::pages is CB 4, which core (0,0) lacks"),
    (0, {"bindings": {"sem": {"go": 4}}}, "sem::go is semaphore 4, which no core has"),
    (0, {"bindings": {"tensor": {"all": ["x"]}}}, "tensor::all lists 'x', but the kernel binds no"),
    (0, {"bindings": {"scratch": {"pad": 0}}}, "the bytes of scratch::pad: 0 is outside"),
    (0, {"named_runtime_args": {"xy": {"noc_xy": [0, 0]}}}, "one word, but this gives 2"),
    (0, {"named_runtime_args": {"xs": [{"repeat": "i", "of": [1]}]}}, "the same size on every"),
    (0, {"named_runtime_args": {"x": {"per_core": [1]}}}, "per_core"),
    (0, {"runtime_args": [{"repeat": 4094, "of": [0]}]}, "but the limit is 4096"),
    (2, {"named_runtime_args": {"first": [0], "count": 1}}, "args::first is an array, but write_"),
    (2, {"named_compile_time_args": {"bytes": [1]}}, "args::bytes is an array, but write_pages()"),
    (0, {"named_runtime_args": [1, 2]}, "expected a map, or a list of [name, value] pairs"),
    (2, {"named_common_runtime_args": {"more": 1}}, "given 'more' at run time, but write_pages()"),
    (2, {"named_compile_time_args": {"bytes": 1, "count": 1}, "named_runtime_args": {"first": 0}},
     "has no such template parameter"),
])
def test_what_the_host_refuses(bench, index, change, words):
    case = pipeline()
    case["kernels"][index].update(change)
    result = bench.run(bench.case(**case))
    assert result.status == 2 and words in result.output and "case.yaml:" in result.output


@pytest.mark.parametrize("text, words", [
    ("\nTT_KERNEL int f() {}", "k.cpp:2: TT_KERNEL must mark a void function"),
    ("TT_KERNEL void f(int n) {}", "k.cpp:1: 'int n': a parameter of a TT_KERNEL is a named"),
    ("TT_KERNEL void f(uint32_t n = 1) {}", "with no default"),
    ("TT_KERNEL void f() {}\nTT_KERNEL void g() {}", "k.cpp:2: a kernel has one TT_KERNEL"),
    ("\ufeff#ifndef TT_KERNEL\r\n#endif\r\nTT_KERNEL void\r\nf(/* none */) {}\r\n", "pass"),
    ("// a \0 in a comment\nTT_KERNEL void f() {}\n", "pass"),
    ("// old line ends\rTT_KERNEL void f() {}\r", "pass"),
])
def test_the_entrys_signature(bench, text, words):
    (bench.folder / "k.cpp").write_bytes(text.encode())
    kernel = {**entry(""), "kernel_source": "k.cpp"}
    assert words in bench.run(bench.case(kernels=[kernel])).output


@pytest.mark.parametrize("text, words", [
    ('#include "api/llk_operand_from_tokens.h"', "does not model the compute calls that take an"),
    ('#include "api/compute/experimental/2_0/pack.h"', "that take an LLKOperand"),
    ('#include "api/dataflow/global_semaphore.h"', "does not model the class GlobalSemaphore"),
    ("template <int N> void f(SemaphoreBindingToken<N>) {}", "lacks: SemaphoreBindingToken"),
    ("int n = blaze_rt_args::get<0>();", "lacks: blaze_rt_args")])
def test_a_later_form_that_is_missing_is_named(bench, text, words):
    bench.source("k.cpp", f"{text}\nvoid kernel_main() {{}}")
    result = bench.run(bench.case(kernels=[{**entry(""), "kernel_source": "k.cpp"}]))
    assert result.status == 2 and words in result.output, result.output
    assert cradle("compile", bench.folder / "k.cpp").stdout.startswith("lacks")


def test_both_kernels_of_a_core_can_have_4096_arguments(bench):
    source = str(TEST_KERNELS / "runtime" / "last_words.cpp")
    result = bench.run(bench.case(kernels=[
        {**entry("", config), "kernel_source": source, "compile_time_args": [own, 4096 - own],
         "runtime_args": [{"repeat": own, "of": ["k + 1"]}],
         "common_runtime_args": [{"repeat": 4096 - own, "of": ["k + 10001"]}]}
        for config, own in (("reader", 4095), ("writer", 3))]))
    result.assert_clean()
    assert sorted(result.printed()) == ["3 14093", "4095 10001"]


def test_they_compile_with_no_case(bench):
    bench.source("constant.cpp", "template <uint32_t> void f() {}\n"
                 "void kernel_main() { f<get_arg(args::n)>(); }")
    bench.source("value.cpp", "constexpr auto n = get_arg(args::n);\n"
                 "void kernel_main() {\nstatic_assert(n == 48); }")
    done = cradle("compile", KERNELS, bench.folder, "--json", bench.folder / "verdicts.json")
    verdicts = json.loads((bench.folder / "verdicts.json").read_text())["kernels"]
    assert done.returncode == 0, done.stdout
    assert len(verdicts) == len(list(KERNELS.glob("*.cpp"))) + 2
