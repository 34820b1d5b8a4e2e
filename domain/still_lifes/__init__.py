"""Every still life of a given size, with its apgcode and symmetry."""

from domain.still_lifes.enumeration import LARGEST, LARGEST_MIRRORED, cached_census, census
from domain.still_lifes.figures import KINDS, Census, Figure

__all__ = ["KINDS", "LARGEST", "LARGEST_MIRRORED", "Census", "Figure", "cached_census", "census"]
