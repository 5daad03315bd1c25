"""Ray-traces the bundled stereo pair and its true disparities into a folder (default: data/).

The scene is a courtyard of boxes, spheres and columns. Two cameras look the same way, side by side,
so the pair is rectified, and a point at depth z has the disparity FOCAL * BASELINE / z.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Paint = Callable[[Array], Array]  # From points to colours.
Hit = tuple[Array, Array]  # Each ray's distance, or infinity, and the normal there.

WIDTH, HEIGHT = 640, 533
FOCAL, BASELINE = 620.0, 0.074
EYE = np.array([0.0, 1.9, 0.0])
PITCH = np.radians(13)
SUN = np.array([-0.55, 0.72, -0.42]) / np.linalg.norm([-0.55, 0.72, -0.42])
LATTICE = np.random.default_rng(1).random((32, 32, 32))


def noise(points: Array) -> Array:
    """Smooth noise from 0 to 1, with features one unit across."""
    cell = np.floor(points).astype(int)
    ease = (points - cell) ** 2 * (3 - 2 * (points - cell))
    total = np.zeros(len(points))
    for corner in np.ndindex(2, 2, 2):
        weight = np.where(np.array(corner) == 1, ease, 1 - ease).prod(axis=1)
        total += weight * LATTICE[tuple(((cell + corner) % 32).T)]
    return total


def grain(points: Array, scale: float) -> Array:
    fine, finer, finest = (noise(points * scale * 2.3**n) for n in range(3))
    return (fine + finer + finest) / 3


def mix(first: tuple[float, ...], second: tuple[float, ...], amount: Array) -> Array:
    return np.asarray(first + np.clip(amount, 0, 1)[:, None] * np.subtract(second, first))


def masonry(u: Array, v: Array, joint: float) -> tuple[Array, Array]:
    """For staggered unit blocks: each block's own shade, and 1 in the joints."""
    u = u + 0.5 * np.floor(v)
    shade = LATTICE[np.floor(u).astype(int) % 32, np.floor(v).astype(int) % 32, 0]
    return shade, ((u % 1 < joint / 2) | (v % 1 < joint)).astype(np.float64)


def paving(points: Array) -> Array:
    x, z = points[:, 0], points[:, 2]
    shade, joints = masonry((x + 0.4 * z) / 0.8, (z - 0.4 * x) / 0.5, 0.06)
    return mix((0.5, 0.47, 0.42), (0.8, 0.72, 0.58), shade) * (1 - 0.55 * joints[:, None])


def brick(points: Array) -> Array:
    shade, joints = masonry((points[:, 0] + points[:, 2]) / 0.8, points[:, 1] / 0.3, 0.13)
    return np.where(joints[:, None] > 0, 0.62, mix((0.45, 0.16, 0.1), (0.75, 0.38, 0.22), shade))


def wood(points: Array) -> Array:
    fibres = grain(points * (1, 9, 1), 3)
    gaps = points[:, 1] % 0.22 < 0.015
    return mix((0.3, 0.16, 0.06), (0.9, 0.62, 0.3), 2 * fibres - 0.5) * (1 - 0.6 * gaps[:, None])


def marble(light: tuple[float, ...], dark: tuple[float, ...]) -> Paint:
    return lambda points: mix(dark, light, abs(np.sin(5 * points.sum(1) + 13 * grain(points, 2.2))))


def foliage(points: Array) -> Array:
    return mix((0.02, 0.12, 0.03), (0.4, 0.65, 0.15), 3 * grain(points, 7) - 1)


@dataclass
class Sphere:
    centre: tuple[float, float, float]
    radius: float
    paint: Paint
    axes: tuple[int, int, int] = (1, 1, 1)  # (1, 0, 1) makes it an endless column.

    def hit(self, origins: Array, rays: Array) -> Hit:
        start, rays = (origins - self.centre) * self.axes, rays * self.axes
        a, b = (rays * rays).sum(1), (start * rays).sum(1)
        square = b * b - a * ((start * start).sum(1) - self.radius**2)
        distance = (-b - np.sqrt(abs(square))) / a
        normals = (start + distance[:, None] * rays) / self.radius
        return np.where((square > 0) & (distance > 0), distance, np.inf), normals


@dataclass
class Box:
    centre: tuple[float, float, float]
    half_size: tuple[float, float, float]
    degrees: float
    paint: Paint

    def hit(self, origins: Array, rays: Array) -> Hit:
        cos, sin = np.cos(np.radians(self.degrees)), np.sin(np.radians(self.degrees))
        axes = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
        start, rays = (origins - self.centre) @ axes.T, rays @ axes.T
        near = (-np.sign(rays) * self.half_size - start) / rays
        far = (np.sign(rays) * self.half_size - start) / rays
        distance, face = near.max(1), near.argmax(1)
        normals = -np.sign(rays[np.arange(len(rays)), face])[:, None] * axes[face]
        return np.where((distance < far.min(1)) & (distance > 0), distance, np.inf), normals


STONE = marble((0.88, 0.85, 0.78), (0.5, 0.48, 0.46))
SCENE: list[Sphere | Box] = [
    Box((0, -1, 10), (40, 1, 40), 0, paving),
    Box((0, 3, 19), (30, 3.5, 0.5), 22, brick),
    Box((5.2, 0.6, 9), (0.3, 0.6, 5), 14, brick),
    *[Sphere((-2.5 + 0.42 * n, 0, 5.6 + 2.4 * n), 0.24, STONE, (1, 0, 1)) for n in range(4)],
    *[Box((-2.5 + 0.42 * n, 0.1, 5.6 + 2.4 * n), (0.36, 0.1, 0.36), -10, STONE) for n in range(4)],
    Box((1.45, 0.44, 5.2), (0.55, 0.44, 0.55), 32, wood),
    Box((1.5, 1.15, 5.25), (0.3, 0.27, 0.3), 62, wood),
    Box((0.7, 0.4, 9.5), (0.45, 0.4, 0.45), 40, STONE),
    Sphere((0.7, 1.4, 9.5), 0.62, marble((0.95, 0.7, 0.15), (0.5, 0.18, 0.02))),
    Sphere((-0.65, 0.5, 4.1), 0.5, marble((0.15, 0.55, 0.85), (0.02, 0.08, 0.3))),
    Sphere((0.42, 0.24, 3.35), 0.24, marble((0.9, 0.2, 0.18), (0.35, 0.02, 0.05))),
    Sphere((-0.45, 0.3, 7), 0.3, marble((0.25, 0.75, 0.5), (0.02, 0.25, 0.15))),
    Box((3.1, 1, 12), (0.12, 1, 0.12), 20, wood),
    Sphere((3.1, 2.7, 12), 1.1, foliage),
    Sphere((3.9, 2.3, 11.6), 0.7, foliage),
    Sphere((2.3, 2.3, 11.7), 0.62, foliage),
]


def trace(eye: Array, dx: float, dy: float) -> tuple[Array, Array]:
    """Each pixel's colour and depth, seen through the point (dx, dy) from its middle."""
    y, x = np.indices((HEIGHT, WIDTH)).reshape(2, -1)
    right, up = (x + dx - (WIDTH - 1) / 2) / FOCAL, ((HEIGHT - 1) / 2 - y - dy) / FOCAL
    cos, sin = np.cos(PITCH), np.sin(PITCH)
    rays = np.stack([right, up * cos - sin, up * sin + cos], axis=1)
    hits = [shape.hit(eye[None], rays) for shape in SCENE]
    nearest = np.argmin([distance for distance, _ in hits], axis=0)
    depth = np.min([distance for distance, _ in hits], axis=0)
    points = eye + depth[:, None] * rays

    colours, normals = np.zeros_like(points), np.zeros_like(points)
    for number, shape in enumerate(SCENE):
        own = nearest == number
        colours[own], normals[own] = shape.paint(points[own]), hits[number][1][own]
    sunward = np.broadcast_to(SUN, points.shape)
    lit = np.all([np.isinf(s.hit(points + 1e-4 * normals, sunward)[0]) for s in SCENE], axis=0)
    sun = (lit * np.maximum(normals @ SUN, 0))[:, None] * (0.85, 0.78, 0.62)
    sky = (0.8 + 0.2 * normals[:, 1:2]) * (0.26, 0.3, 0.38)
    return colours * (0.65 + 0.7 * grain(points, 9))[:, None] * (sun + sky), depth


def photograph(eye: Array, seed: int) -> bytes:
    """Four rays to a pixel, then a sensor's gamma and noise."""
    offsets = [(-0.125, -0.375), (0.375, -0.125), (0.125, 0.375), (-0.375, 0.125)]
    light = np.mean([trace(eye, dx, dy)[0] for dx, dy in offsets], axis=0)
    values = 255 * light ** (1 / 1.8) + np.random.default_rng(seed).normal(0, 1.2, light.shape)
    pixels: bytes = values.round().clip(0, 255).astype(np.uint8).tobytes()
    return b"P6\n%d %d\n255\n" % (WIDTH, HEIGHT) + pixels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[1] / "data")
    folder = parser.parse_args().folder
    for side in range(2):
        image = photograph(EYE + (side * BASELINE, 0, 0), seed=side)
        (folder / f"stereo.im{side}.{WIDTH}x{HEIGHT}.ppm").write_bytes(image)
    disparities = (FOCAL * BASELINE / trace(EYE, 0, 0)[1]).reshape(HEIGHT, WIDTH)
    rounded = np.round(disparities[::-1] * 256) / 256  # So that the file compresses well.
    (folder / f"stereo.truth.{WIDTH}x{HEIGHT}.pfm").write_bytes(
        b"Pf\n%d %d\n-1.0\n" % (WIDTH, HEIGHT) + rounded.astype("<f4").tobytes()
    )
    print(f"disparities from {disparities.min():.2f} to {disparities.max():.2f}")


if __name__ == "__main__":
    main()
