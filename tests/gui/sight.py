"""How colours look to people who lack one kind of cone, after Machado, Oliveira and Fernandes (2009)."""

import numpy as np

SIGHTS = {  # On linear RGB, at full severity.
    "usual": np.eye(3),
    "protanopia": np.array(
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]
    ),
    "deuteranopia": np.array(
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]
    ),
    "tritanopia": np.array(
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]]
    ),
}
_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, sight):
    """As XYZ, where white is 1, 1, 1."""
    rgb = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return _XYZ @ (SIGHTS[sight] @ linear).clip(0, 1) / _XYZ.sum(axis=1)


def lab(colour, sight):
    xyz = seen(colour, sight)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def distance(one, other, sight):
    """CIE76, in which about 2 is just noticed."""
    return np.linalg.norm(lab(one, sight) - lab(other, sight))


def contrast(one, other, sight="usual"):
    dark, light = sorted(seen(colour, sight)[1] for colour in (one, other))
    return (light + 0.05) / (dark + 0.05)
