"""What a Model's methods hand on to the layers below it."""

from wekaid3.learners.base import Model
from wekaid3.support.files import PathLike


def save(model: Model, path: PathLike) -> None:
    from wekaid3.learners import model_files

    model_files.save(model, path)


def draw(model: Model, path: PathLike, depth: int | None) -> None:
    from wekaid3.pictures.drawing import draw_tree

    draw_tree(model.tree_for("drawing"), path, depth)


def svg(model: Model) -> str | None:
    if model.tree is None:
        return None
    from wekaid3.pictures.drawing import tree_svg

    return tree_svg(model.tree)
