from unittest.mock import AsyncMock

import pytest
from distributed import Client, LocalCluster

from domain.errors import TidelifeError
from webapp.cli.options import executor_for


def test_a_cluster_that_cannot_do_the_work_is_refused_rather_than_waited_for(monkeypatch):
    options = {"n_workers": 0, "processes": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        with pytest.raises(TidelifeError, match="no workers"):
            executor_for(cluster.scheduler_address).__enter__()
        monkeypatch.setattr(Client, "run", AsyncMock(return_value={"w1": ModuleNotFoundError()}))
        with pytest.raises(TidelifeError, match="worker w1 needs Tidelife"):
            executor_for(cluster.scheduler_address).__enter__()
