"""The compact page for another site's iframe. Its socket makes the reader's throwaway copy."""

from flask import Blueprint, render_template

from webapp.storage import NotFound
from webapp.web.context import services

blueprint = Blueprint("embed", __name__)


@blueprint.get("/embed/<item_id>")
def page(item_id: str) -> str:
    item = services().storage.item(item_id)
    if item.kind not in services().runs.kinds:
        raise NotFound
    return render_template(f"embed/{item.kind}.html", item=item)
