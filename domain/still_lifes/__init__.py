"""Every still life of a given size, with its apgcode and symmetry."""

from domain.still_lifes.enumeration import LARGEST, cached_census, census
from domain.still_lifes.figures import KINDS, Census, Figure

__all__ = ["KINDS", "LARGEST", "Census", "Figure", "cached_census", "census"]
