"""Chooses Qt's plug-ins before PyInstaller gathers the libraries that they link to."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from resources.packaging.contents import wanted_plugins

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = wanted_plugins(_plugins)
