"""The order in which kernels are compiled after an install. A page that is opened goes first."""

from flask import Blueprint, request

from webapp.jobs.warm_ups import WarmUp
from webapp.web.context import services
from webapp.worlds.life import warm_ups as life
from webapp.worlds.ocean import warm_ups as ocean
from webapp.worlds.ocean.own_code import warm_up_sandbox

blueprint = Blueprint("compiling", __name__)

EVERYTHING: tuple[WarmUp, ...] = (
    *life.FIRST_MINUTE,
    *ocean.FIRST_MINUTE,
    *life.THE_REST,
    *ocean.THE_REST,
    warm_up_sandbox,  # the two longest do not come last, so that both processes end together
    life.soup_search,
    life.atlas,
)
BY_PAGE: dict[str, tuple[WarmUp, ...]] = {
    "life": (*life.FIRST_MINUTE, *life.THE_REST),
    "ocean": (*ocean.FIRST_MINUTE, *ocean.THE_REST),
    "still-lifes": (life.atlas,),
    "soups": (life.soup_search,),
}


@blueprint.before_app_request
def compile_for_the_page() -> None:
    page = request.path.split("/")[1]
    compiler, runs = services().jobs.compiler, services().runs
    compiler.put_last(EVERYTHING)  # under gunicorn, nothing else begins it
    compiler.put_first(BY_PAGE.get(page, ()))
    if page in runs.kinds:
        runs.prepare_for(runs.kinds[page])
