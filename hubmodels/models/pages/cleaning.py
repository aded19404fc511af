"""A photograph of a page to its ink alone: 0 is paper and 255 is the darkest stroke."""

import cv2
import numpy as np

# What is dark over more than this share of the page is a shadow, and not a stroke.
_SHADOW_SHARE = 1 / 70
# A printed rule runs straight for this share of the page, which nothing drawn by hand does.
_RULE_SHARE = 1 / 11
_RULE_SLOPES = np.tan(np.radians(np.arange(-6, 6.1, 0.75)))
_SQUEEZE = 8
_GRAIN = 0.06
_LEAST_CONTRAST = 0.3


def evenly_lit(grey: np.ndarray) -> np.ndarray:
    """Ink, by how much darker than the paper around it each point is."""
    size = max(3, round(max(grey.shape) * _SHADOW_SHARE)) | 1
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, np.ones((size, size), np.uint8))
    return 255 - cv2.divide(grey, np.maximum(paper, 1), scale=255)


def without_rules(ink: np.ndarray) -> np.ndarray:
    """Takes out the lines of ruled or squared paper. Strokes that cross them stay."""
    rules = np.maximum(_level_rules(ink), _level_rules(np.ascontiguousarray(ink.T)).T)
    return 255 - cv2.divide(255 - ink, np.maximum(255 - rules, 1), scale=255)


def at_full_contrast(ink: np.ndarray) -> np.ndarray:
    """Pencil becomes as dark as pen, and the paper's grain goes."""
    levels = np.arange(256) / 255
    threshold, _ = cv2.threshold(ink, 0, 255, cv2.THRESH_OTSU)
    strokes = ink[ink > threshold]
    darkest = max(np.percentile(strokes, 80) / 255 if strokes.size else 1, _LEAST_CONTRAST)
    grain = _GRAIN + np.median(ink) / 255
    stretched = (levels - grain) / max(darkest - grain, _GRAIN)
    return cv2.LUT(ink, (255 * stretched.clip(0, 1)).astype(np.uint8))


def turned(picture: np.ndarray, degrees: float, border: int = 0) -> np.ndarray:
    """Anticlockwise, on a canvas that holds all of it."""
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1)
    size = np.rint(np.abs(matrix[:, :2]) @ (width, height)).astype(int)
    matrix[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(picture, matrix, size.tolist(), flags=cv2.INTER_CUBIC, borderValue=(border,) * 3)


def _level_rules(ink: np.ndarray) -> np.ndarray:
    """How dark each point is made by a line that is nearly level. The page is squeezed, since that is faster."""
    height, width = ink.shape
    thickened = cv2.dilate(ink, np.ones((3, 1), np.uint8))
    squeezed = np.ascontiguousarray(cv2.erode(thickened, np.ones((1, _SQUEEZE), np.uint8))[:, ::_SQUEEZE])
    reach = max(2, round(max(ink.shape) * _RULE_SHARE / _SQUEEZE / 2))
    along = np.arange(-reach, reach + 1)
    found = np.zeros_like(squeezed)
    for slope in _RULE_SLOPES:
        rises = np.rint(along * slope * _SQUEEZE).astype(int)
        line = np.zeros((2 * abs(rises).max() + 1, len(along)), np.uint8)
        line[rises + len(line) // 2, along + reach] = 1
        found = np.maximum(found, cv2.morphologyEx(squeezed, cv2.MORPH_OPEN, line))
    found = cv2.dilate(found, np.ones((3, 3), np.uint8))
    return cv2.resize(found, (width, height), interpolation=cv2.INTER_NEAREST)
