"""Finds Qt objects that Python and Qt could come to disagree about."""

import gc

from PySide6.QtCore import QMetaObject, QObject
from shiboken6 import createdByPython, getAllValidWrappers, isValid, ownedByPython


def untracked_wrappers():
    """PySide hears of the deletion only of a QObject, or of what Python made or owns. QMetaObjects are static."""
    return [
        type(wrapper).__name__
        for wrapper in getAllValidWrappers()
        if not (isinstance(wrapper, QObject | QMetaObject) or createdByPython(wrapper) or ownedByPython(wrapper))
    ]


def left_to_the_collector():
    """Qt objects that only Python's collector would delete, which it does on any thread and at any moment."""
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    names = [
        type(each).__name__
        for each in gc.garbage
        if isinstance(each, QObject) and isValid(each) and ownedByPython(each)
    ]
    gc.garbage.clear()
    gc.collect()  # the first one freed nothing, and the next check would go through it all again
    return names
