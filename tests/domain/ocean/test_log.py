import random

from domain.ocean import LoggedChange, SetParameter
from domain.ocean.run.log import PAGE_LENGTH, Log

CHANGE = SetParameter(key="prey.lifespan", value=9)


def test_a_log_acts_as_a_list_and_leaves_earlier_logs_alone():
    chance, log, listed, kept = random.Random(1), Log(), [], []
    for step in range(2000):
        count = len(listed) if chance.random() < 0.99 else chance.randrange(len(listed) + 1)
        entry = LoggedChange(step, CHANGE, "")
        log, listed = log.first(count).with_entry(count, entry), [*listed[:count], entry]
        kept.append((log, listed))
    assert max(len(log) for log, _ in kept) > 2 * PAGE_LENGTH
    for log, listed in kept[::20]:
        assert [*log] == [log[nth] for nth in range(len(log))] == listed
        assert log.size == CHANGE.size * len(listed)


def test_a_longer_log_shares_all_full_pages():
    entry = LoggedChange(0, CHANGE, "")
    log = Log.of([entry] * (5 * PAGE_LENGTH + 1))
    assert log.with_entry(len(log), entry).pages[:5] == log.pages[:5]
