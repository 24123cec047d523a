"""pytest's verdict on a test that needs what Cradle lacks: a skip for more chips, never a pass."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any, Generator

import pytest

from .errors import CradleError, KernelError, MultiChipError, NotModelledError


def hides_a_failure(error: BaseException | None) -> bool:
    """As when a `finally` block raises it."""
    return error is not None and (isinstance(error, (AssertionError, KernelError))
                                  or hides_a_failure(error.__context__))


def reason_to_skip(error: BaseException | None) -> str | None:
    return str(error) if isinstance(error, MultiChipError) and not hides_a_failure(error) else None


def skip_test(reason: str) -> None:
    """The report then gives the test's line, and not this one."""
    raise pytest.skip.Exception(reason, _use_item_location=True)


def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> None:
    """Runs after unittest's errors have been put in `call`, and before the report is made."""
    if call.excinfo and (reason := reason_to_skip(call.excinfo.value)):
        skip = functools.partial(skip_test, reason)
        call.excinfo = pytest.CallInfo.from_call(skip, call.when).excinfo


def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    """Before pytest 8 a conftest.py stays an error: its collector may be the whole session."""
    report = (yield).get_result()
    call = getattr(report, "call", None)
    error = call.excinfo.value if call and call.excinfo else None
    if error and isinstance(collector, getattr(pytest, "Directory", ())):
        error = error.__cause__  # pytest wraps what a conftest.py raises
    elif not isinstance(collector, (pytest.Module, pytest.Class)):
        return
    if reason := reason_to_skip(error):
        report.outcome, report.longrepr = "skipped", (str(collector.path), 1, f"Skipped: {reason}")


pytest.hookimpl(hookwrapper=True)(pytest_make_collect_report)


def check_caught(expected: Any, caught: pytest.ExceptionInfo[BaseException]) -> None:
    """A test that expects ttnn to refuse something has shown nothing if Cradle merely lacks it."""
    __tracebackhide__ = True
    kinds = expected if isinstance(expected, tuple) else (expected,)
    if isinstance(caught.value, NotModelledError) and not any(
            isinstance(kind, type) and issubclass(kind, CradleError) for kind in kinds):
        raise caught.value


@dataclass
class CheckedRaises:
    """pytest's context, which as a parameter may be entered more than once."""

    expected: Any
    context: Any

    def __enter__(self) -> Any:
        self.caught = self.context.__enter__()
        return self.caught

    def __exit__(self, *raised: Any) -> Any:
        __tracebackhide__ = True
        if is_caught := self.context.__exit__(*raised):
            check_caught(self.expected, self.caught)
        return is_caught


def pytest_configure(config: pytest.Config) -> None:
    """With --cradle the tests are ttnn's, and expect RuntimeError, the base of Cradle's errors."""
    original: Any = pytest.raises

    @functools.wraps(original)
    def raises(expected_exception: Any = None, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        given = original(expected_exception, *arguments, **keywords)
        if not isinstance(given, pytest.ExceptionInfo):
            return CheckedRaises(expected_exception, given)
        check_caught(expected_exception, given)
        return given

    if config.option.cradle:
        patch = pytest.MonkeyPatch()
        patch.setattr(pytest, "raises", raises)
        config.add_cleanup(patch.undo)
