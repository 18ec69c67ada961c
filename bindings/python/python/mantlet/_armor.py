"""Questions about shells and armor."""

from collections.abc import Sequence
from typing import Literal, TypedDict, Unpack

from ._ask import Overrides, PackLike, Path, Point, ask
from ._report import Report


class ModelOptions(TypedDict, total=False):
    """How to take a model file that no pack describes.

    Attributes:
        armor: The base thickness, such as "40 mm"; front and turret are doubled.
        length: Scale it to this length, such as "6.5 m".
        unit: How long one unit of the file is, such as "1 mm" or "2.5 cm".
        scale: Scale it by this factor.
        forward: The way that it faces in the file, such as "-x".
        up: The way that is up in the file, such as "+z".
        skin: Count only its outer skin, as a model made for looks needs.
        solid: Take its closed shapes as armor all through, measured from entry to exit.
    """

    armor: str
    length: str
    unit: str
    scale: float
    forward: str
    up: str
    skin: bool
    solid: bool


def shoot(
    target: Path,
    shell: str,
    from_: "Point | None" = None,
    at: "Point | None" = None,
    *,
    shots: Path | None = None,
    turret: str | None = None,
    elevation: str | None = None,
    seed: int | None = None,
    penetration: str | None = None,
    size: Sequence[int] = (1280, 720),
    pack: PackLike = None,
    set: Overrides = None,
    **options: Unpack[ModelOptions],
) -> Report:
    """Fire a shell along a straight line, and see each layer that it meets.

        mantlet.shoot("medium", "m72", (100, 1.2, 0), (0, 1.2, 0))

    The target stands at the origin. +Y is up, +Z is its front, and +X is its left. For arrays of
    shots, see `Target`.

    Args:
        target: A unit's name, or a .glb, .gltf, .obj or .stl file.
        shell: `mantlet.list("shells")` names them.
        from_: The muzzle, in meters.
        at: Any other point on the line.
        shots: In place of those, a sheet with the columns from_x, from_y, from_z, at_x, at_y and at_z.
        turret: Turn the target's turret to its right, such as "30 deg".
        elevation: Raise the target's gun, such as "10 deg".
        seed: Give penetration and damage their random spread, and roll for the components inside.
        penetration: What the shell has left at the first layer, such as "93 mm", whatever its range and luck.
        size: Of the picture, in pixels.
        pack: A `Pack`, or the path of one.
        set: Pack values to override, such as {"heavy.gun.reload": "8 s"}.
        options: For a model file, such as armor="40 mm"; see `ModelOptions`.
    """
    return ask("shoot", locals())


def map(
    target: Path,
    shell: str,
    *,
    yaw: str = "0 deg",
    pitch: str = "0 deg",
    range: str = "100 m",
    mode: Literal["chance", "thickness", "nominal", "zone", "damage"] = "chance",
    up_to: str | None = None,
    sheet: bool = False,
    size: Sequence[int] = (1280, 720),
    zoom: float = 1,
    pan: Sequence[float] | None = None,
    steady: bool = False,
    bare: bool = False,
    draft: bool = False,
    pixel: Sequence[int] | None = None,
    turret: str | None = None,
    elevation: str | None = None,
    seed: int | None = None,
    pack: PackLike = None,
    set: Overrides = None,
    **options: Unpack[ModelOptions],
) -> Report:
    """Draw a unit, colored by what a shell does to it.

        mantlet.map("medium", "m72", yaw="30 deg", pitch="10 deg")

    Args:
        target: A unit's name, or a model file.
        yaw: Where the muzzle is, from the unit's front toward its right.
        pitch: How high the muzzle is, from -90 to 90 deg.
        range: From the muzzle to the unit's middle.
        mode: What the colors mean.
        up_to: Where the scale of thickness ends, such as "300 mm".
        sheet: Eight views, 45 degrees apart.
        size: In pixels, up to 8192 a side.
        zoom: Magnify the middle of the view.
        pan: Move the unit right and down, in heights of the picture.
        steady: Keep one scale from every side, as for the frames of a turntable.
        bare: Leave out the title and the legend.
        draft: Take one ray a pixel and not four.
        pixel: Also tell what this column and row show.
        turret: Turn the target's turret to its right, such as "30 deg".
        elevation: Raise the target's gun.
        seed: Give all shots the luck that `shoot` has with this seed.
        options: For a model file, such as armor="40 mm"; see `ModelOptions`.
    """
    return ask("map", locals())


def weakspots(
    target: Path,
    shell: str,
    *,
    range: str = "100 m",
    top: int = 5,
    turret: str | None = None,
    elevation: str | None = None,
    pack: PackLike = None,
    set: Overrides = None,
    **options: Unpack[ModelOptions],
) -> Report:
    """Find a unit's thinnest ways in, holes and shot traps, and its best angle.

        mantlet.weakspots("medium", "m72").to_pandas()

    Args:
        target: A unit's name, or a model file.
        range: From the muzzle to the unit's middle.
        top: How many findings of each kind to list.
        turret: Turn the target's turret to its right, such as "30 deg".
        elevation: Raise the target's gun.
        options: For a model file, such as armor="40 mm"; see `ModelOptions`.
    """
    return ask("weakspots", locals())


def model(file: Path) -> Report:
    """Show a model file's size, objects and materials. To trace rays through it, see `Model`."""
    return ask("model", locals())
