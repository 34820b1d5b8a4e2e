import pytest
from distributed import LocalCluster

from domain.errors import TidelifeError
from webapp.cli.options import executor_for

OPTIONS = {"processes": False, "dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}


def test_a_cluster_that_cannot_do_the_work_is_refused_rather_than_waited_for(monkeypatch):
    with LocalCluster(host="127.0.0.1", n_workers=0, **OPTIONS) as cluster:
        with pytest.raises(TidelifeError, match="no workers"):
            executor_for(cluster.scheduler_address).__enter__()
        cluster.scale(1)
        cluster.wait_for_workers(1)
        monkeypatch.setattr("domain.fingerprint.FINGERPRINT", "that of other sources")
        with pytest.raises(TidelifeError, match="needs the very same version"):
            executor_for(cluster.scheduler_address).__enter__()
