"""`cradle compile`: how it sorts kernels, what it makes up, and what it writes."""

import json
import os
import re
import subprocess

import pytest

from harness import cradle, kernel_text


def compile_(bench, *arguments, **variables):
    """Returns the finished process, and each kernel's verdict by its path."""
    environment = {**os.environ, "TT_METAL_HOME": "", **variables}
    done = cradle("compile", *arguments, "--json", "verdicts.json", cwd=bench.folder,
                  env=environment)
    verdicts = json.loads((bench.folder / "verdicts.json").read_text())["kernels"]
    return done, {verdict["kernel"]: verdict for verdict in verdicts}


def main(body, before=""):
    return f"{before}\nvoid kernel_main() {{ {body} }}\n"


SORTED = {
    "plain": (main("noc_async_read_barrier();"), "compiles", None),
    "defines": (main("cb_push_back(OUT_CB, PAGES);"), "needs", "the defines OUT_CB, PAGES"),
    "guarded": (main("cb_push_back(0, pages);", "#ifdef X\nint pages = 1;\n#endif"),
                "needs", "declares pages"),
    "helper": (main("", '#include "ttnn/helper.hpp"'), "needs", "ttnn/helper.hpp"),
    "values": (main("static_assert(get_compile_time_arg_val(0) % 1000 == 777);"),
               "needs", "real arguments"),
    "function": (main("noc_async_teleport(1);"), "lacks", "noc_async_teleport"),
    "scope": (main("tt::mystery::call();"), "lacks", "tt::mystery"),
    "template": (main("", "template <int> void f() { mystery(); }"), "lacks", "mystery, which"),
    "constant": (main("cb_push_back(0, NOC_MYSTERY);"), "lacks", "NOC_MYSTERY"),
    "header": (main("", '#include "api/dataflow/mystery.h"'), "lacks", "api/dataflow/mystery.h"),
    "heap": (main("*(int *volatile *)16 = new int;"), "lacks", "the heap"),
    "malloc": (main("*(void *volatile *)16 = malloc(4);", "#include <cstdlib>"),
               "lacks", "the heap"),
    "printf": (main('printf("%d", noc_index);', "#include <cstdio>"), "lacks", "standard input"),
    "compute": (main("mm_init(0, 1, 16);", '#include "api/compute/matmul.h"'), "compiles", None),
    "compute_header": (main("", '#include "api/compute/mystery.h"'), "lacks", "compute/mystery.h"),
    "fabric": (main("", '#include "tt_metal/fabric/hw/inc/tt_fabric_api.h"'), "skipped", "fabric"),
    "syntax": (main("int x = ;"), "error", "expected primary-expression"),
    "assertion": (main("static_assert(sizeof(int) == 8);"), "error", "static assertion"),
    "data": (main("table[1] = 2;", "static volatile int table[4000];"),
             "error", "the largest is table, at 16000 bytes"),
    "illegal": (main('asm("ecall");'), "error", "ecall"),
}


@pytest.mark.quick
def test_a_tree_is_sorted(bench):
    for name, (text, _, _) in SORTED.items():
        bench.source(f"{name}.cpp", text)
    bench.source("host.cpp", "// void kernel_main() {}\nint main() {}\n")
    (bench.folder / "loop").symlink_to(".")
    done, verdicts = compile_(bench, ".")
    assert list(verdicts) == sorted(f"./{name}.cpp" for name in SORTED)
    for name, (_, outcome, cause) in SORTED.items():
        verdict = verdicts[f"./{name}.cpp"]
        assert verdict["outcome"] == outcome, verdict
        assert cause in verdict["cause"] if cause else verdict["cause"] is None, verdict
    assert done.returncode == 2
    assert done.stdout.splitlines()[-1] == (
        "20 kernels: 2 compiled, 4 in need of real arguments or defines, "
        "9 using what Cradle lacks, 1 multi-chip, 4 with errors")
    assert "./syntax.cpp:1:30: error:" in done.stdout
    assert "illegal.cpp:1: illegal-instruction" in done.stdout


def test_a_multi_chip_kernel_fails_only_when_it_is_named_or_nothing_else_is_there(bench):
    bench.source("fabric.cpp", SORTED["fabric"][0])
    assert compile_(bench, ".")[0].returncode == 2
    bench.source("good.cpp", main(""))
    assert compile_(bench, ".")[0].returncode == 0
    assert compile_(bench, "fabric.cpp", "good.cpp")[0].returncode == 2


def test_a_compute_kernel_is_recognised_by_its_text_or_by_a_helpers(bench):
    (bench.folder / "lib").mkdir()
    bench.source("lib/helper.h", '#include "api/compute/common.h"')
    bench.source("old.cpp", kernel_text("compute_tools/old_sum.cpp"))
    bench.source("helped.cpp", main("", "#include <helper.h>"))
    bench.source("shared.cpp", kernel_text("compile/shared_source.cpp"))
    done, verdicts = compile_(bench, "old.cpp", "helped.cpp", "shared.cpp", "-I", "lib")
    assert done.returncode == 0, done.stdout
    assert [verdict["risc"] for verdict in verdicts.values()] == ["compute", "compute", "ncrisc"]
    assert compile_(bench, "shared.cpp", "--risc", "compute")[0].returncode == 0


def test_three_threads_share_their_placeholders_and_one_verdict(bench):
    bench.source("k.cpp", kernel_text("compile/threads.cpp"))
    whole = compile_(bench, "k.cpp")[1]["k.cpp"]
    parts = [compile_(bench, "k.cpp", "--risc", f"trisc{n}")[1]["k.cpp"] for n in range(3)]
    assert whole["code_bytes"] == sum(part["code_bytes"] for part in parts)
    assert whole["data_bytes"] == parts[2]["data_bytes"] >= 400 > parts[0]["data_bytes"]
    assert compile_(bench, "k.cpp", "-DCONFLICT")[1]["k.cpp"]["outcome"] == "needs"
    done, _ = compile_(bench, "k.cpp", "-DILLEGAL")
    assert done.returncode == 1 and done.stdout.count("illegal-instruction") == 1


def test_the_compute_configuration_reaches_the_kernel(bench):
    bench.source("k.cpp", """
        #include "api/compute/common.h"
        MATH(static_assert(MATH_FIDELITY == MathFidelity::HiFi2);)
        static_assert(DST_ACCUM_MODE && APPROX);
        static_assert(DST_SYNC_MODE == DstSync::SyncFull);
        void kernel_main() {}
    """)
    flags = ["--math-fidelity=HiFi2", "--fp32-dest-acc-en", "--dst-full-sync-en",
             "--math-approx-mode"]
    assert compile_(bench, "k.cpp", *flags)[0].returncode == 0
    assert compile_(bench, "k.cpp", *flags[1:])[0].returncode == 2


def test_a_tree_drops_no_kernel(bench):
    kernels = {"CAPITALS.CPP": "void kernel_main() { x }", "bracket.cpp": "void kernel_main( {}",
               "brace.cpp": "void kernel_main()\n  int x;\n}", "int.cpp": "int kernel_main() { x }",
               "noexcept.cpp": "void kernel_main() noexcept { x }",
               "linkage.cpp": 'extern "C" void kernel_main() { x }'}
    others = {"caller.cpp": "void kernel_main();\nint main() { kernel_main(); }", "empty.cpp": "",
              "host.cpp": 'auto source = "void kernel_main() {}";'}
    for name, text in (kernels | others).items():
        bench.source(name, text)
    (bench.folder / "wide.cpp").write_text(main(""), encoding="utf-16")
    done, verdicts = compile_(bench, ".")
    assert set(verdicts) == {f"./{name}" for name in [*kernels, "wide.cpp"]}
    assert done.returncode == 2 and "7 kernels: 0 compiled" in done.stdout


def test_placeholders_are_corrected_as_errors_direct(bench):
    bench.source("rows.h", kernel_text("compile/rows.h"))
    bench.source("k.cpp", kernel_text("compile/placeholders.cpp"))
    done, _ = compile_(bench, "k.cpp")
    assert done.returncode == 0, done.stdout


def test_flags_reach_the_kernel_and_are_not_second_guessed(bench):
    bench.source("k.cpp", """
        static_assert(kernel_compile_time_args.size() == 2 && get_compile_time_arg_val(1) == 48);
        static_assert(get_named_compile_time_arg_val("rows") == 32);
        static_assert(get_tile_size(5) == 4096);
        static_assert(NUM_DRAM_BANKS == 12 && LOG_BASE_2_OF_NUM_L1_BANKS == 6);
        static_assert(ARCH_WORMHOLE && COMPILE_FOR_BRISC && NOC_INDEX == 1 && BARE == 1);
        static_assert(std::string_view(TEXT) == "a, $(b) `c`; \\\\");
        void kernel_main() {}
    """)
    flags = ["k.cpp", "--args", "7, 0x30", "--device", "n150", "--risc", "brisc", "-DBARE",
             "--data-format", "float32", '-DTEXT="a, $(b) `c`; \\\\"']
    done, verdicts = compile_(bench, *flags, "--named-arg", "rows=32")
    assert done.returncode == 0, done.stdout
    assert verdicts["k.cpp"]["data_limit"] == 4096
    assert compile_(bench, *flags, "--named-arg", "rows=31")[1]["k.cpp"]["outcome"] == "needs"


def test_what_the_vendors_compiler_takes_is_taken(bench):
    bench.source("k.cpp", kernel_text("compile/vendor_dialect.cpp"))
    done, verdicts = compile_(bench, "k.cpp")
    assert (done.returncode, verdicts["k.cpp"]["messages"]) == (0, ""), done.stdout
    cause = compile_(bench, "k.cpp", "-DWORDS=0")[1]["k.cpp"]["cause"]
    assert cause == "static assertion failed: the count is positive"


def test_helpers_may_overload_page_calls_and_ask_an_interleaved_accessor_for_its_shape(bench):
    bench.source("k.cpp", kernel_text("compile/overloads.cpp"))
    done, _ = compile_(bench, "k.cpp")
    assert done.returncode == 0, done.stdout


def test_headers_come_from_the_hal_then_the_kernels_folder_then_flags_then_upstream(bench):
    holds = {"own": ["a.h", "api/debug/assert.h"], "given": ["a.h", "b.h"],
             "metal/ttnn/cpp": ["a.h", "b.h", "c.h"]}
    for folder, names in holds.items():
        (bench.folder / folder / "api/debug").mkdir(parents=True)
        for name in names:
            text = "#error" if "/" in name else f'constexpr char {name[0]} = "{folder}"[0];'
            bench.source(f"{folder}/{name}", text)
    bench.source("own/k.cpp", """
        #include <api/debug/assert.h>
        #include <a.h>
        #include <b.h>
        #include <c.h>
        static_assert(a == 'o' && b == 'g' && c == 'm');
        void kernel_main() {}
    """)
    done, _ = compile_(bench, "own/k.cpp", "-I", "given", TT_METAL_HOME="metal")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("before", [
    "", '#include "api/compute/matmul.h"\nstatic_assert(TRISC_MATH);'], ids=["reader", "compute"])
def test_the_compilation_database_lets_clang_read_the_kernel(bench, before):
    bench.source("k.cpp", main("cb_push_back(get_compile_time_arg_val(0), N);", before))
    compile_(bench, "k.cpp", "-DN=3", "--compile-commands", "compile_commands.json")
    [entry] = json.loads((bench.folder / "compile_commands.json").read_text())
    assert (entry["file"], entry["directory"]) == ("k.cpp", str(bench.folder))
    done = subprocess.run(["clang-tidy", "-p", ".", "--checks=-*,misc-misplaced-const", "k.cpp"],
                          cwd=bench.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("arguments, status, message", [
    (["absent.cpp"], 2, "absent.cpp: cannot read it"),
    (["empty"], 2, "found no kernels"),
    (["/dev/null"], 2, "neither a file nor a folder"),
    (["k.cpp", "--args", "1,x"], 2, "not 'x'"),
    (["k.cpp", "--args", "0x100000000"], 2, "32 bits"),
    (["k.cpp", "--named-arg", "rows"], 2, "NAME=VALUE"),
    (["k.cpp", "--device", "p15"], 2, "did you mean 'p150'"),
    (["k.cpp", "--risc", "trisc"], 2, "brisc, ncrisc"),
    (["k.cpp", "--math-fidelity", "HiFi1"], 2, "LoFi, HiFi2"),
    (["k.cpp", "--jobs", "0"], 2, "at least 1"),
    (["k.cpp", "-DA=1\n#error"], 2, "cannot hold a line break"),
    (["k.cpp", "-D", "1A"], 2, "-D 1A: a macro's name"),
    (["k.cpp", "--cxx", "absent-g++"], 3, "absent-g++"),
    (["k.cpp", "--cxx", "false"], 3, "not a g++"),
    (["nothing.cpp"], 2, "does not define void kernel_main()"),
])
def test_bad_requests_are_refused(bench, arguments, status, message):
    bench.source("k.cpp", main(""))
    bench.source("nothing.cpp", "")
    (bench.folder / "empty").mkdir()
    done = cradle("compile", *arguments, cwd=bench.folder)
    assert done.returncode == status
    assert message in done.stdout + done.stderr


def test_a_missing_compiler_is_named_with_its_package(bench):
    bench.source("k.cpp", main(""))
    done = cradle("compile", "k.cpp", cwd=bench.folder, env={**os.environ, "PATH": "/absent"})
    assert done.returncode == 3
    assert re.search("install .*gcc-riscv64-unknown-elf", done.stderr)
