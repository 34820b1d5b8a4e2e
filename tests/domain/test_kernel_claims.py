"""Who is waited for. The holder of the claim is a real process, which only sleeps."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from domain import kernel_claims


@pytest.fixture
def claim(tmp_path):
    return tmp_path / "kernel.claim"


@pytest.fixture
def holder(claim, monkeypatch):
    monkeypatch.setattr(kernel_claims, "SECONDS_TO_JUDGE_BY", 0.01)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as child:
        process = psutil.Process(child.pid)
        claim.write_text(f"{process.pid} {process.create_time()}")
        yield process
        child.kill()


@pytest.mark.parametrize("end", ["released", "killed", "stopped"])
def test_a_holder_is_waited_for_until_it_is_no_longer_at_work(claim, holder, end):
    ends = {"released": claim.unlink, "killed": holder.kill, "stopped": holder.suspend}
    with ThreadPoolExecutor(1) as other:
        waiting = other.submit(kernel_claims.wait_for, claim)
        with pytest.raises(TimeoutError):
            waiting.result(0.1)
        ends[end]()
        waiting.result(30)


def test_a_holder_of_lower_priority_that_gets_no_core_is_not_waited_for(claim, holder, monkeypatch):
    monkeypatch.setattr(psutil.Process, "nice", lambda it: 19 if it.pid == holder.pid else 0)
    with ThreadPoolExecutor(1) as other:
        other.submit(kernel_claims.wait_for, claim).result(30)
    assert kernel_claims.holder_of(claim) == holder


def test_a_damaged_stale_or_own_claim_counts_for_nothing(claim, holder):
    for text in "", "no number", f"{holder.pid} 1.0":
        claim.write_text(text)
        assert kernel_claims.holder_of(claim) is None
    kernel_claims.take(claim)
    assert kernel_claims.holder_of(claim) is None


def test_a_folder_that_cannot_be_written_is_no_failure(claim):
    claim.touch()
    kernel_claims.take(claim / "below a file")
    kernel_claims.release(claim / "below a file")
