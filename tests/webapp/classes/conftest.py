import pytest

from tests.webapp.classes.school import Pupil, Teacher


@pytest.fixture
def server(serve):
    return serve(shared=True)


@pytest.fixture
def teacher(server):
    return Teacher(server.visitor())


@pytest.fixture
def join(server, teacher):
    return lambda name: Pupil(server.visitor(), teacher.code, name)
